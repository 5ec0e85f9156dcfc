package dev.xstats.it;

import dev.xstats.it.support.Built;
import java.util.stream.Collectors;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import java.nio.file.Path;
import java.util.regex.Pattern;
import dev.xstats.it.support.Project;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.provider.ValueSource;
import static com.google.common.truth.Truth.assertThat;

import dev.xstats.it.programs.ProfiledMethods;

/** Profiles of woven methods, annotated or picked by a pattern. */
class WovenProfileIT {
  private static final Pattern ROW = Pattern.compile("(?m)^\"(.*)\" (\\d+) (\\d+) (\\S+) (\\S+) ");

  @TempDir Path folder;

  /** The times are in microseconds. */
  private record Row(long calls, long childCalls, double exclusive, double inclusive) {}

  private Map<String, Row> rows() {
    return ROW.matcher(new Project(folder).read("out/profile.0.0.0"))
        .results()
        .collect(
            Collectors.toMap(
                row -> row.group(1),
                row ->
                    new Row(
                        Long.parseLong(row.group(2)),
                        Long.parseLong(row.group(3)),
                        Double.parseDouble(row.group(4)),
                        Double.parseDouble(row.group(5)))));
  }

  @ParameterizedTest
  @ValueSource(strings = {"-Xint", "-Xmixed"})
  void everyEntryHasOneExitAndRecursionCountsOnce(String mode) {
    String entries =
        Built.program(folder, ProfiledMethods.class, "-Xss256k", mode, "-Dxstats.profiledir=out")
            .run()
            .quietOut();
    Map<String, Row> rows = rows();

    Row a = rows.get("a");
    Row b = rows.get("b");
    assertThat(List.of(a.calls(), a.childCalls(), b.calls())).isEqualTo(List.of(1L, 2L, 2L));
    assertThat(a.exclusive()).isAtLeast(10_000.0);
    assertThat(b.inclusive()).isAtLeast(10_000.0);
    assertThat(a.inclusive()).isWithin(0.01).of(a.exclusive() + b.inclusive());
    assertThat(rows.get("callsAThrower => thrower").calls()).isEqualTo(1);
    assertThat(rows.get("recurse").calls()).isEqualTo(5);
    assertThat(rows.get("recurse").inclusive()).isWithin(0.01).of(rows.get("recurse").exclusive());
    assertThat(rows.get("forEver").calls()).isEqualTo(Long.parseLong(entries.strip()));
    assertThat(rows.get("last").calls()).isEqualTo(20);
    assertThat(rows.keySet().stream().filter(name -> name.matches(".* => (last|a)|thrower => .*")))
        .isEmpty();
  }

  @Test
  void aDatabaseWithNoAnnotationsIsProfiledAndAnswersAsBefore() {
    Project project = new Project(folder);
    Path database = Built.jarOf("org.h2.tools.Shell");
    List<String> query =
        List.of(
            "org.h2.tools.Shell",
            "-url",
            "jdbc:h2:mem:",
            "-sql",
            "CREATE TABLE t(k INT PRIMARY KEY, v INT) AS SELECT x, MOD(x * 7, 13) FROM SYSTEM_RANGE(1, 500);"
                + " SELECT SUM(k * v) FROM t");

    project.run("java", "-jar", Built.CLI, "weave", database, "-o", "h2.jar", "--profile", "org.h2.**").succeeded();
    String plain = project.run("java", "-cp", database, query).quietOut();
    String profiled =
        project.run("java", "-Dxstats.profiledir=out", "-cp", Built.path("h2.jar", Built.LIBRARIES), query).succeeded().out();

    assertThat(plain).containsMatch("SUM\\(K \\* V\\)\n\\d+");
    assertThat(profiled.replaceAll("\\d+ ms", "")).isEqualTo(plain.replaceAll("\\d+ ms", ""));
    assertThat(rows().get("org.h2.mvstore.db.MVTable.addRow(SessionLocal, Row)").calls()).isAtLeast(500);
    assertThat(rows()).doesNotContainKey("org.h2.value.ValueInteger.getInt()");
    assertThat(project.run("java", "-jar", Built.CLI, "pprof", "--flat", "out").quietOut()).contains("MVTable.addRow");
  }
}
