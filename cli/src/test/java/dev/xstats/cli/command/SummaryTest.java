package dev.xstats.cli.command;

import static com.google.common.truth.Truth.assertThat;
import static dev.xstats.cli.command.Reports.counter;
import static dev.xstats.cli.command.Reports.maskedOff;
import static dev.xstats.cli.command.Reports.rank;
import static dev.xstats.cli.command.Reports.values;
import static dev.xstats.model.StatKind.INT_VAL;
import static dev.xstats.model.StatKind.TIME_VAL;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SummaryTest {
  @TempDir Path folder;

  private static List<CSVRecord> csv(Path input) throws IOException {
    Run run = Run.xstats("summary", "--format", "csv", input);
    assertThat(run.err()).isEmpty();
    return CSVFormat.RFC4180
        .builder()
        .setHeader()
        .get()
        .parse(new StringReader(run.out()))
        .getRecords();
  }

  @Test
  void ranksThatWereGivenNoSizeAreOneJob() {
    for (int rank = 0; rank < 3; rank++) {
      Reports.rank(rank, rank + 1).withNoSizeGiven().with(Reports.counter("HIT", 1)).in(folder);
    }
    assertThat(Run.xstats("summary", folder).rows())
        .containsAtLeast("Ranks: 3 of 3", "HIT count 3 1 1 1 - 0.0%");
  }

  @Test
  void showsTotalsAndTheRankThatStandsOut() {
    rank(0, 3).with(counter("SYNC", 10), values("WAIT", TIME_VAL, 500, 1500)).in(folder);
    rank(1, 3).with(counter("SYNC", 10), values("WAIT", TIME_VAL, 7_000_000)).in(folder);
    rank(2, 3).with(counter("SYNC", 10), values("WAIT", TIME_VAL)).in(folder);
    assertThat(Run.xstats("summary", folder))
        .isEqualTo(
            new Run(
                0,
                """
                Program: app.Main
                Ranks: 3 of 3
                Run time: min 1.000 s, mean 2.000 s, max 3.000 s on rank 2

                Table app.Net
                ROW   FIGURE     TOTAL   MIN      MEAN       MAX  MAX RANK  IMBALANCE
                SYNC  count         30    10        10        10         -       0.0%
                WAIT  count          3     0         1         2         0     100.0%
                      time    7.002 ms  0 ns  2.334 ms  7.000 ms         1     199.9%
                      each    min 500 ns, mean 2.334 ms, p50 1.487 us, p90 7.000 ms, p99 7.000 ms, p99.9 7.000 ms, max 7.000 ms
                """,
                ""));
  }

  @Test
  void namesTheMissingRanksEvenThroughAPattern() {
    for (int rank : List.of(1, 3, 4, 10)) {
      rank(rank, 12).with(counter("SYNC", 1)).in(folder.resolve("r" + rank));
    }
    Run run = Run.xstats("summary", folder.resolve("r%/s-%.json"));
    assertThat(run.status()).isEqualTo(0);
    assertThat(run.err()).isEqualTo("xstats: warning: read 4 of 12 ranks; missing: 0,2,5-9,11\n");
    assertThat(run.rows())
        .containsAtLeast("Missing ranks: 0,2,5-9,11", "SYNC count 4 1 1 1 - 0.0%");
    assertThat(Run.xstats("summary", "--format=JSON", folder.resolve("r%/s-%.json")).out())
        .contains("\"missingRanks\": [[0, 0], [2, 2], [5, 9], [11, 11]]");
  }

  @Test
  void aTableThatWasNotLoadedIsZeroButARowThatWasOffIsNot() {
    rank(0, 3).in(folder);
    rank(1, 3).with(counter("A", 6), counter("B", 6), maskedOff("C")).in(folder);
    rank(2, 3).with(counter("A", 3), maskedOff("B"), maskedOff("C")).in(folder);
    assertThat(Run.xstats("summary", folder).rows())
        .containsAtLeast(
            "A count 9 0 3 6 1 100.0%",
            "B count 6 0 3 6 1 100.0% (on 2 of 3 ranks; partial)", "C not counted: masked off");
  }

  @Test
  void anInstanceIsSpreadOverTheRanksThatHaveIt() {
    rank(0, 3).with(counter("A", 9)).instance("eth0", counter("A", 8)).in(folder);
    rank(1, 3).with(counter("A", 1)).instance("eth0", counter("A", 0)).in(folder);
    rank(2, 3).with(counter("A", 2)).in(folder);
    assertThat(Run.xstats("summary", folder).rows())
        .containsAtLeast(
            "Table app.Net, instance eth0", "A count 8 0 4 8 0 100.0% (on 2 of 3 ranks)")
        .inOrder();
    assertThat(Run.xstats("summary", "--no-instances", folder).out()).doesNotContain("eth0");
  }

  @Test
  void sumsPastTheLimitOfALongStayExact() {
    long big = Long.MAX_VALUE;
    rank(0, 2).with(counter("A", big), values("V", INT_VAL, big, big, -1)).in(folder);
    rank(1, 2).with(counter("A", big), values("V", INT_VAL, Long.MIN_VALUE)).in(folder);
    String out = Run.xstats("summary", folder).out();
    assertThat(out).containsMatch("A +count +18446744073709551614 ");
    assertThat(out).containsMatch("sum +9223372036854775805 +-9223372036854775808 ");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10})
  void mergingRanksEqualsRecordingInOne(int seed) throws IOException {
    SplittableRandom random = new SplittableRandom(seed);
    long[][] ranks = new long[random.nextInt(2, 12)][];
    for (int rank = 0; rank < ranks.length; rank++) {
      ranks[rank] =
          LongStream.generate(() -> random.nextLong() >> random.nextInt(64))
              .limit(random.nextInt(400))
              .toArray();
      rank(rank, ranks.length).with(values("V", INT_VAL, ranks[rank])).in(folder.resolve("many"));
    }
    long[] all = Stream.of(ranks).flatMapToLong(Arrays::stream).sorted().toArray();
    List<CSVRecord> one = csv(rank(0, 1).with(values("V", INT_VAL, all)).in(folder));
    List<CSVRecord> merged = csv(folder.resolve("many"));
    assertThat(merged.get(0).get("total")).isEqualTo(Integer.toString(all.length));
    for (String column : one.get(1).toMap().keySet()) {
      if (column.equals("total") || column.startsWith("each_")) {
        assertThat(merged.get(1).get(column)).isEqualTo(one.get(1).get(column));
      }
    }
    double p90 = (double) all[(all.length * 9 + 9) / 10 - 1];
    assertThat(Double.valueOf(merged.get(1).get("each_p90"))).isWithin(Math.abs(p90) / 50).of(p90);
  }

  @ParameterizedTest
  @ValueSource(strings = {"=1+1", "+1", "-1", "@SUM(A1)", "\t=1", " =a,\"b\"\nc", "＝1"})
  void textThatLooksLikeAFormulaStaysText(String name) throws IOException {
    rank(0, 1).with(values("V", INT_VAL, -5)).instance(name, values("V", INT_VAL, -5)).in(folder);
    CSVRecord sum = csv(folder).get(3);
    assertThat(sum.get("instance")).isEqualTo("'" + name);
    assertThat(sum.get("total")).isEqualTo("-5");
    assertThat(Run.xstats("summary", folder).out()).doesNotContain("\nc");
  }

  @Test
  void picksRowsByNameAndRefusesAnUnknownOne() {
    rank(0, 1).with(counter("A", 1), counter("B", 2), counter("AB", 3)).in(folder);
    assertThat(Run.xstats("summary", "--rows", "net", "--ignore", "b, app.Net.A", folder).out())
        .endsWith("ROW  FIGURE  TOTAL\nAB   count       3\n");
    assertThat(Run.xstats("summary", "--rows", "A,C", folder))
        .isEqualTo(new Run(1, "", "xstats: the reports have no row or table named 'C'\n"));
  }

  @Test
  void neverWritesOverItsInput() {
    Path report = rank(0, 1).in(folder);
    assertThat(Run.xstats("summary", "-o", report, folder).status()).isEqualTo(2);
  }
}
