package dev.xstats.it;

import static com.google.common.truth.Truth.assertThat;

import dev.xstats.it.programs.ProfiledMethods;
import dev.xstats.it.support.Built;
import dev.xstats.it.support.Project;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Profiles of woven methods, annotated or picked by a pattern. */
@Execution(ExecutionMode.CONCURRENT)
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
  void aNamedModuleGetsTheRuntimeAndWithoutItThereIsOneWarning() {
    Project project =
        new Project(folder)
            .write("src/module-info.java", "module app {}")
            .write("src/app/Other.java", "package app; class Other { static void run() {} }")
            .write(
                "src/app/Main.java",
                "package app; public class Main { public static void main(String[] a) { Other.run(); } }");
    project.run("javac", "-d", "plain", project.sources()).quietOut();
    project
        .run(
            "java",
            "-jar",
            Built.CLI,
            "weave",
            "plain",
            "-o",
            "woven",
            "--profile",
            "app.*",
            "--all-methods")
        .succeeded();

    project
        .run(
            "java",
            "-Dxstats.profiledir=out",
            "-p",
            Built.path("woven", Built.LIBRARIES),
            "-m",
            "app/app.Main")
        .quietOut();

    assertThat(rows()).containsKey("app.Main.main(String[]) => app.Other.run()");
    assertThat(project.run("java", "-cp", "woven", "app.Main").succeeded().onlyWarning())
        .contains("xstats-runtime");
  }

  @Test
  void aSecondWeavingAddsNoRegionThatAMaskLeftOut() {
    Project project =
        new Project(folder).withSources("src").write("src/app/Conduit.java", Project.CONDUIT);
    project.javac("-Axstats.profile=none").quietOut();

    assertThat(
            project.run("java", "-jar", Built.CLI, "weave", "out", "-o", "woven").succeeded().err())
        .contains("wove 0 classes");
  }
}
