package dev.xstats.cli.command;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compares reports on TAU's files with what pprof printed for them. */
class TauDataTest {
  private static Path data() {
    Path data = Path.of("../../shared/data/tau").toAbsolutePath().normalize();
    assumeTrue(Files.isDirectory(data), "the TAU profiles are not at " + data);
    return data;
  }

  private static List<Path> reports(String pattern) throws IOException {
    try (Stream<Path> files = Files.walk(data())) {
      var matcher = data().getFileSystem().getPathMatcher("glob:" + pattern);
      List<Path> reports = files.filter(matcher::matches).sorted().toList();
      assertThat(reports).isNotEmpty();
      return reports;
    }
  }

  /** Our report with the options that a file's name gives, as if run inside the set's folder. */
  private static String reportLike(Path expected, String more) {
    String name = expected.getFileName().toString().replace(".txt", "");
    String options = name.equals("default") ? "" : "-" + name.replace("-", " -");
    Path set = expected.getParent().getParent();
    Run run = Run.pprof(options + " " + more, set);
    assertThat(run.err()).isEmpty();
    assertThat(run.status()).isEqualTo(0);
    return run.out().replace("files in " + set.resolve("profile"), "files in profile");
  }

  /** In both threads f deviates by 1000, so in the two together too. pprof says 2000. */
  private static String withTrueSummaryDeviations(String report) {
    return report.replace("       2000       2000 f\n", "       2000       1000 f\n");
  }

  @TestFactory
  Stream<DynamicTest> printsTheSameBytes() throws IOException {
    return reports("**/expected/*.txt").stream()
        .map(
            file ->
                dynamicTest(
                    data().relativize(file).toString(),
                    () -> {
                      String expected = Files.readString(file);
                      if (file.startsWith(data().resolve("synthetic-stddev"))) {
                        expected = withTrueSummaryDeviations(expected);
                      }
                      assertThat(reportLike(file, "")).isEqualTo(expected);
                    }));
  }

  @TestFactory
  Stream<DynamicTest> givesTheContentOfStaticProfiles() throws IOException {
    return reports("**/synthetic-static-*/expected-classic/*.txt").stream()
        .map(
            file ->
                dynamicTest(
                    data().relativize(file).toString(),
                    () -> {
                      // Of a profile with aggregates, pprof 2.8 reads only the first node.
                      String nodes = file.toString().contains("static-aggr") ? "0" : "";
                      assertThat(content(reportLike(file, nodes)))
                          .isEqualTo(content(Files.readString(file)));
                    }));
  }

  /** Drops the column headings, the widths and child calls, which pprof 2.8 leaves unset. */
  private static String content(String report) {
    return report
        .lines()
        .filter(line -> !line.matches("%[Tt]ime .*| +msec .*"))
        .map(
            line -> {
              String[] cells = line.strip().split(" +", -1);
              return line.matches(" *\\d+\\.\\d .*")
                  ? String.join(" ", List.of(cells).subList(0, 4))
                      + " "
                      + String.join(" ", List.of(cells).subList(cells.length - 2, cells.length))
                  : line;
            })
        .collect(Collectors.joining("\n"));
  }

  @Test
  void readsEveryNodeOfAProfileWithAggregates() {
    Run run = Run.pprof("", data().resolve("synthetic-static-aggr"));
    assertThat(Profiles.titles(run)).contains("NODE 1;CONTEXT 0;THREAD 0:");
    assertThat(run.out()).contains("Event id 0 name \"local read\"\t: 90 75.00 percent");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"exported-matmult24", "exported-phases", "hatchet-cpi", "tau2-wrap", "tau2-xmain"})
  void foldsEachExclusiveMicrosecondOnce(String name) {
    Path set = data().resolve(name);
    long flat =
        Run.pprof("--flat -d -s", set)
            .out()
            .lines()
            .filter(line -> line.matches("t .*\" excl .*"))
            .mapToLong(line -> Long.parseLong(line.replaceAll(".*\" excl (\\d+) .*", "$1")))
            .sum();
    assertThat(flat).isGreaterThan(0);
    assertThat(
            Run.pprof("--folded", set)
                .out()
                .lines()
                .mapToLong(line -> Long.parseLong(line.substring(line.lastIndexOf(' ') + 1)))
                .sum())
        .isEqualTo(flat);
  }

  @Test
  void findsTheTreeInTausCallPaths() {
    Run run = Run.pprof("--tree -n 2", data().resolve("hatchet-cpi"), 0);
    assertThat(run.err()).isEmpty();
    assertThat(Profiles.names(run))
        .containsExactly(
            ".TAU application",
            "  MPI_Finalize()",
            "    MPI_File_open()",
            "    MPI_Info_create()",
            "    -others-",
            "  MPI_Init()",
            "  -others-")
        .inOrder();
  }
}
