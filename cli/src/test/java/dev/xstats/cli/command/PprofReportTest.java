package dev.xstats.cli.command;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PprofReportTest {
  private static final String FOUR =
      Profiles.of("a: 1 2 10 900", "b: 9 0 90 800", "c: 2 7 80 700", "d: 4 1 200 200");

  @TempDir Path folder;

  private Run pprof(String options, String... profiles) throws IOException {
    return Run.pprof(options, Profiles.write(folder, profiles));
  }

  private static String withSquares(String... rows) {
    return Profiles.of(rows).replace("ProfileCalls", "SumExclSqr ProfileCalls");
  }

  @ParameterizedTest
  @CsvSource({
    "'', abcd",
    "-m, dbca",
    "-c, bdca",
    "-b, cadb",
    "-e, dcab",
    "-i, acbd",
    "-r, dcba",
    "-cr, acdb",
    "-c -m, dbca",
    "-m -c -m, dbca",
    "-m -t, abcd",
    "-r -r, dcba",
    "-cn2, bd-others-"
  })
  void sorts(String options, String names) throws IOException {
    assertThat(String.join("", Profiles.names(pprof(options, FOUR)))).isEqualTo(names);
  }

  @Test
  void sortsByDeviationOrSaysThatThereIsNone() throws IOException {
    assertThat(Profiles.rows(pprof("-v", withSquares("a: 2 0 40 40 800", "b: 2 0 4 4 10"))))
        .containsExactly("10.0 0.004 0.004 2 0 2 1 b", "100.0 0.04 0.04 2 0 20 0 a")
        .inOrder();
    assertThat(pprof("-v", FOUR).err()).contains("no deviations");
  }

  @Test
  void oneCallHasNoDeviationHoweverItsSquareWasRounded() throws IOException {
    Run run = pprof("", withSquares("f: 1 0 17321.987 17321.987 300051233.6281692"));
    assertThat(Profiles.rows(run).get(0)).endsWith(" 17322 0 f");
  }

  @Test
  void givesTheDeviationOfAllCallsTogether() throws IOException {
    // Calls of 10 and 10 in one thread, of 30 and 30 in the other.
    Run run = pprof("-s -x", withSquares("f: 2 0 20 20 200"), withSquares("f: 2 0 60 60 1800"));
    assertThat(Profiles.rows(run))
        .containsExactly(
            "100.0 0.08 0.08 4 0 20 10 f",
            "100.0 0.02 0.02 2 0 10 0 f",
            "100.0 0.06 0.06 2 0 30 0 f",
            "100.0 0.04 0.04 2 0 20 10 f")
        .inOrder();
    assertThat(Profiles.rows(pprof("0", withSquares("f: 2 0 20 20 200", "f: 2 0 60 60 1800"))))
        .containsExactly("100.0 0.08 0.08 4 0 20 10 f");
  }

  @Test
  void givesTrueDeviationsInATree() throws IOException {
    String profile =
        withSquares("a: 1 0 70.1 70.1 4914.01", "b: 1 0 10 10 100", "c: 1 0 30 30 900");
    assertThat(Profiles.rows(pprof("--tree -n 1", profile)))
        .containsExactly("100.0 0.0701 0.0701 1 0 70 0 a", "57.1 0.04 0.04 2 0 20 10 -others-");
  }

  @Test
  void givesAPlaceUnderTheLimitToAFunctionOfAnotherThread() throws IOException {
    Run run = pprof("-b -n 2", Profiles.of("a: 1 0 5 5", "c: 1 0 5 5"), Profiles.of("b: 1 0 5 5"));
    assertThat(Profiles.names(run).subList(0, 3)).containsExactly("a", "-others-", "b").inOrder();
  }

  @Test
  void ordersNamesByTheirBytes() throws IOException {
    Run run = pprof("-l", Profiles.of("𝒳: 1 0 1 1", "ﬁ: 1 0 1 1", "a: 1 0 1 1", "Z: 1 0 1 1"));
    assertThat(run.out()).endsWith(".*\nZ\na\nﬁ\n𝒳\n");
  }

  @Test
  void dropsLocationsExceptThoseOfLoops() throws IOException {
    String profile =
        Profiles.of("}] f  [{A} {1}] g [{: 1 0 3 3", "Loop: [{A} {2}]: 1 0 2 2", "q\"q: 1 0 1 1");
    assertThat(Profiles.names(pprof("", profile)))
        .containsExactly("}] f g [{", "Loop: [{A} {2}]", "q\"q");
    assertThat(Profiles.names(pprof("-a", profile))).contains("}] f [{A} {1}] g [{");
  }

  @Test
  void leavesCallPathsOutOfAFlatReport() throws IOException {
    String profile = Profiles.of("a: 1 1 1 3", "a => b: 1 0 2 2", "b: 1 0 2 2", "x<=>y: 1 0 1 1");
    assertThat(Profiles.names(pprof("--flat -n 3", profile))).containsExactly("a", "b", "x<=>y");
  }

  @Test
  void dumpsExtremesWithTheirGroups() throws IOException {
    Run run = pprof("-d -x -s", Profiles.of("a: 1 0 4 4"), Profiles.of("a: 1 0 8 8"));
    assertThat(run.out()).contains("\n< 0 \"a\" excl 4 100.00 GROUP=\"TAU_USER\"\n");
    assertThat(run.out()).contains("\n> 0 \"a\" incl 8 100.00 GROUP=\"TAU_USER\"\n");
  }

  @Test
  void reportsOnAThreadThatTookNoTime() throws IOException {
    assertThat(pprof("-d", Profiles.of("a: 1 0 0 0")).out()).contains("\"a\" excl 0 0.00 ");
    assertThat(pprof("-d", Profiles.of()).out()).contains("\n0,0,0  -1 -others- excl 0 0.00\n");
  }

  @Test
  void mergesEventsAndShowsWhatIsNoNumber() throws IOException {
    String events =
        """
        4 userevents
        # eventname numevents max min mean sumsqr
        "size [{A}]" 1 10 10 10 100
        "size [{B}]" 1 30 30 30 900
        "size " 0 0 0 0 0
        "odd "GROUP=x"" 1 INF -inf -NAN nan
        """;
    assertThat(pprof("", FOUR + events).out())
        .contains(
            """
                     1        INF       -INF        NAN        NAN  odd "GROUP=x"
                     2         30         10         20         10  size\s
            """);
  }

  @Test
  void keepsStaticFunctionsOfOneNameApart() throws IOException {
    Files.writeString(folder.resolve("profile.ftab"), "x.dep\n3\n7 f\n-1\n9 f\n");
    Profiles.write(folder, "3\n1 10 30\n0 0 0\n2 20 20\n1 aggregates\n2 4 1 8\n5 3\n6 0\nA B c\n");
    Run run = Run.pprof("", folder);
    assertThat(Profiles.rows(run))
        .containsExactly("100.0 0.01 0.03 1 0 30 f", "66.7 0.02 0.02 2 0 10 f");
    assertThat(run.out()).endsWith("1-dimensional\nEvent id 5\t: 3 100.00 percent\n\n");
    assertThat(Run.pprof("-l", folder).out()).endsWith("\nx.dep:\n    7  f\n    9  f\n");
    assertThat(Run.pprof("-d", folder).out()).contains("\n0,0,0 9 \"f\" excl 20 66.67\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-z",
        "-n x",
        "-n -1",
        "--tree --folded",
        "--tree -d",
        "--folded -n 3",
        "--tree -x"
      })
  void refusesBadOptions(String options) throws IOException {
    Run run = pprof(options, FOUR);
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).endsWith("Try 'xstats pprof --help'.\n");
  }
}
