package dev.xstats.cli.command;

import static com.google.common.truth.Truth.assertThat;
import static dev.xstats.cli.command.Timelines.STS;
import static dev.xstats.cli.command.Timelines.report;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProjectionsInputTest {
  private static final String LOG =
      """
      PROJECTIONS-RECORD 9
      6 50
      1 4 1 60 5 0 64 0
      2 4 1 100 5 0 64 0 0 0 0 0 0
      16 110 0
      17 130 0
      3 4 1 300 5 0 64 0
      14 300 0
      15 900 0
      7 1050
      """;

  @TempDir Path folder;

  private Path set(String sts, String... logs) throws IOException {
    return Timelines.set(folder, sts, logs);
  }

  private List<String> reportOf(String records) throws IOException {
    return report(set(STS, "PROJECTIONS-RECORD\n6 0\n" + records + "7 1000\n"));
  }

  @Test
  void readsEntriesIdleTimeAndMessages() throws IOException {
    assertThat(report("--by-thread", set(STS, LOG)))
        .containsAtLeast(
            "0 1 20.0% 200.000 us 600.000 us 0 ns 200.000 us PE 0",
            "call 1 180.000 us 200.000 us 200.000 us Grid::step(int, long)",
            "within a rank 1 40.000 us 40.000 us 40.000 us 40.000 us 40.000 us",
            "Records of rank 0, thread 1 (PE 0): 1=1, 2=1, 3=1, 6=1, 7=1, 14=1, 15=1, 16=1, 17=1");
  }

  /** Each version's fields after the length, in records 1, 2 and 3. */
  @ParameterizedTest
  @CsvSource({
    "2.0, '', '', ''",
    "3.0, '', '', ''",
    "4.0, '', 0 1 2 3, ''",
    "5.0, 0, 18446744073709551615 1 2 3, ''",
    "6.5, 0, 0 1 2 3 99, 99",
    "6.6, 0, 0 1 2 3 99 2 7 8, 99 2 7 8",
    "7.0, 0, 0 1 2 3 4 99 0, 99 0",
    "9.0, 0, 0 1 2 99, 99",
    "10.0, 0, 0 1 2 99 7 8, 99 7 8"
  })
  void readsEveryVersion(double version, String send, String begin, String end) throws IOException {
    List<String> clean = report(set(STS, LOG));
    String sts = STS.replace("11.0", "" + version).replace(" -1", version < 9 ? "" : " 2");
    String log =
        LOG.replace("60 5 0 64 0", "60 5 0 64 " + send)
            .replace("100 5 0 64 0 0 0 0 0 0", "100 5 0 64 " + begin)
            .replace("300 5 0 64 0", "300 5 0 64 " + end);
    assertThat(report(set(version < 9 ? sts.replace("\"", "") : sts, log))).isEqualTo(clean);
  }

  @Test
  void addsUpTheTimesOfADeltaLog() throws IOException {
    String pair = "100 7 %d 9 0\n100 7 %d 9 0\n14 ";
    List<String> clean = report(set(STS, LOG.replace("14 ", pair.formatted(200, 300))));
    Files.writeString(folder.resolve("app.0.logold"), LOG);
    String deltas =
        """
        PROJECTIONS-RECORD 12 DELTA
        6 50
        1 4 1 10 5 0 64 0
        4 4 15 5 0
        2 4 1 25 5 0 64 0 0 0 0 0 0
        16 10 0
        17 20 0
        3 4 1 170 5 0 64 0
        100 7 4294967196 9 0
        100 7 100 9 0
        14 0 0
        15 600 0
        7 1050
        """;
    set(STS, deltas);
    assertThat(report(folder)).isEqualTo(clean);
  }

  @Test
  void aFunctionsEndClosesItsNewestCall() throws IOException {
    assertThat(reportOf("22 10 3 12a b.C\n22 20 3 12 b.C\n23 25 3\n23 90 3\n23 95 3\n"))
        .contains("user 2 85.000 us 85.000 us 80.000 us solve");
  }

  @Test
  void aUserSpansEndClosesTheOldestOfItsNestedId() throws IOException {
    String records = "98 7 10 1 0 0\n98 7 20 2 0 0\n98 7 21 3 0 1\n99 7 25 4 0 0\n99 7 90 5 0 0\n";
    assertThat(reportOf(records + "100 7 91 6 0\n100 7 92 7 0\n100 7 94 7 0\n"))
        .containsAtLeast(
            "user 3 87.000 us 87.000 us 70.000 us cache miss", "user 1 979.000 us cache miss");
  }

  @Test
  void aSecondEntryEndsTheFirstAndSoDoesAPauseOfTracing() throws IOException {
    String records = "2 4 0 10 -1 0 0\n2 4 1 30 -1 0 0\n3 4 1 35 -1 0 0\n3 4 0 80 -1 0 0\n";
    assertThat(reportOf(records + "2 4 1 90 -1 0 0\n8 91 0 0\n9 93 0 0\n12 97\n11 500\n55 1 x\n"))
        .containsAtLeast(
            "0 1 3.0% 30.000 us 0 ns 2.000 us 968.000 us PE 0",
            "call 1 20.000 us 20.000 us 20.000 us Grid::run()",
            "call 2 10.000 us 12.000 us 7.000 us Grid::step(int, long)");
  }

  @Test
  void aSendToOneIsReceivedOnceHoweverManyEntriesItBegins() throws IOException {
    assertThat(reportOf("1 4 0 10 1 0 8 0\n2 4 0 30 1 0 8\n2 4 0 40 1 0 8\n"))
        .contains("Messages: 1 send of 8 bytes, 1 receive");
  }

  @Test
  void broadcastsAndMulticastsHaveManyReceives() throws IOException {
    String sends = "20 4 0 10 1 0 8 0 2\n21 4 0 20 2 0 8 0 2 0 0\n10 4 0 25 2 0 8\n";
    assertThat(reportOf(sends + "2 4 0 30 1 0 8\n2 4 0 40 1 0 8\n2 4 0 60 2 0 8\n"))
        .containsAtLeast(
            "Messages: 2 sends of 16 bytes, 3 receives", "0:1 0:1 3 30.000 us 40.000 us");
  }

  @Test
  void givesTheCleanResultForEditedFiles() throws IOException {
    List<String> clean = report(set(STS, LOG));
    List<UnaryOperator<String>> edits =
        List.of(
            text -> "\uFEFF" + text.replace("\n", "\r\n"),
            text -> "\n" + text.replace("\n", " \n\n"),
            text -> text.replace(" ", "\t"),
            text -> text.replace(" ", "  ").indent(2),
            text -> text.replace("END\n", "end").replace("7 1050\n", "7 1050\n2 4 0 2000 0 0 0\n"));
    for (UnaryOperator<String> edit : edits) {
      assertThat(report(set(edit.apply(STS), edit.apply(LOG)))).isEqualTo(clean);
    }
  }

  @Test
  void findsLogsInSubfoldersAndLeavesOtherFilesAlone() throws IOException {
    List<String> clean = report(set(STS, LOG));
    Files.delete(folder.resolve("app.0.log"));
    Path log = Files.createDirectory(folder.resolve("app.projdir.0")).resolve("app.0.log.gz");
    Files.write(log, Traces.gzip(LOG));
    for (String stray : List.of("app2.0.log", "app.err.log", "app.sum.sts")) {
      Files.writeString(folder.resolve(stray), "stray");
    }
    assertThat(report(folder.resolve("app.sts"))).isEqualTo(clean);
    assertThat(report(log)).isEqualTo(clean);
    assertThat(Timelines.run(folder).rows()).isEqualTo(clean);
  }

  @Test
  void aTruncatedLogIsReadUpToItsLastWholeLine() throws IOException {
    for (int length = 0; length < LOG.length(); length += 3) {
      Run run = Timelines.run(set(STS, LOG.substring(0, length)));
      assertThat(run.status()).isEqualTo(length > LOG.indexOf('\n') ? 0 : 1);
      assertThat(run.err().lines().toList()).hasSize(1);
      assertThat(run.err()).contains("the log is cut");
      assertThat(run.out().contains("200.000 us  Grid::step"))
          .isEqualTo(length >= LOG.indexOf("14 "));
    }
  }

  @Test
  void truncatedDeclarationsCostOnlyNames() throws IOException {
    Run run = Timelines.run(set(STS.substring(0, STS.indexOf("step")), LOG));
    assertThat(run.rows()).contains("call 1 180.000 us 200.000 us 200.000 us entry 1");
    assertThat(run.err()).contains("app.sts: the file is cut");
  }

  @Test
  void skipsBadRecordsAndTellsOfMissingLogs() throws IOException {
    String bad =
        "2 4 9 70 0 0 0\n14 1.0E2 0\n3 4\nwords\n14 -5 0\n14 99999999999999999 0\n2 4 1 100";
    Run run =
        Timelines.run(set(STS.replace("SORS 1", "SORS 3"), LOG.replace("2 4 1 100", bad), ""));
    assertThat(run.rows()).contains("0 1 20.0% 200.000 us 600.000 us 0 ns 200.000 us PE 0");
    assertThat(run.err().replace(folder + "/", "").replace("xstats: warning: ", ""))
        .isEqualTo(
            """
            read 2 of 3 logs; missing: 2
            app.0.log:4: skipped: entry 9 is not declared in the .sts file
            app.0.log:5: skipped: a field of record 14 is missing or wrong
            app.0.log:6: skipped: a field of record 3 is missing or wrong
            app.0.log:7: skipped: the line does not begin with a record code
            app.0.log:8: skipped: a field of record 14 is missing or wrong
            app.0.log: skipped 6 unreadable lines in all
            app.1.log: the log is cut inside its header
            """);
  }

  @ParameterizedTest
  @CsvSource({
    "11.0, 12.0, app.sts:1: the set has version 12.0",
    "11.0, 1.0, app.sts:1: the set has version 1.0",
    "PROCESSORS 1, PROCESSORS one, app.sts:2: a field of PROCESSORS",
    "CHARE 0 \"Grid, CHARE 4 \"Grid, app.sts:4: chare 0 is not declared",
    "VERSION, X, not a Projections .sts file",
    "PROJECTIONS-RECORD, \\u0009, binary logs"
  })
  void refusesWhatItCannotRead(String from, String to, String message) throws IOException {
    Run run = Timelines.run(set(STS.replace(from, to), LOG.replace(from, to)));
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).contains(message);
  }
}
