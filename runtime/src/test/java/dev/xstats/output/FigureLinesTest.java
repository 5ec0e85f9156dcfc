package dev.xstats.output;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.xstats.model.Amount;
import dev.xstats.model.Reading;
import dev.xstats.model.RowSpec;
import dev.xstats.model.StatKind;
import dev.xstats.model.TotalSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class FigureLinesTest {
  private static final Path GASNET_STATS =
      Path.of("../../shared/data/gasnet/two-ranks/stats-0.txt");
  private static final Pattern COUNTER = Pattern.compile("0>  (\\w+) (cnt): +(\\d+)");
  private static final Pattern EMPTY = Pattern.compile("0>  (\\w+): +0");
  private static final Pattern VALUE =
      Pattern.compile(
          "0>  (\\w+): +(\\d+)  avg/min/max/total (.*?)( \\(us\\))? = .*?/(.*)/(.*)/(.*)");

  private static String row(String name, StatKind kind, String description, Reading reading) {
    return FigureLines.row(new RowSpec(name, kind, 'H', description, true), reading);
  }

  private static Reading values(StatKind kind, long count, long sum, long min, long max) {
    return new Reading(kind, new Amount(count, sum, 0), min, max);
  }

  @Test
  void printsTheRowsOfARealGasnetReportFromTheirFigures() throws IOException {
    assumeTrue(Files.exists(GASNET_STATS), "the folder shared/data is not beside the checkout");
    int rows = 0;
    for (String line : Files.readAllLines(GASNET_STATS)) {
      String ours = reprint(line);
      if (ours != null) {
        assertThat(withoutMeanNanos("0> " + ours)).isEqualTo(withoutMeanNanos(line));
        rows++;
      }
    }
    assertThat(rows).isEqualTo(201);
  }

  /** GASNet cuts a mean time to whole nanoseconds, where we round it. */
  private static String withoutMeanNanos(String line) {
    return line.replaceFirst("(\\(us\\) = \\d+\\.\\d\\d)\\d", "$1");
  }

  private static String reprint(String line) {
    Matcher counter = COUNTER.matcher(line);
    if (counter.matches()) {
      Amount total = new Amount(0, Long.parseLong(counter.group(3)), 0);
      return row(
          counter.group(1),
          StatKind.COUNTER,
          "cnt",
          Reading.withoutExtremes(StatKind.COUNTER, total));
    }
    Matcher empty = EMPTY.matcher(line);
    if (empty.matches()) {
      return row(
          empty.group(1),
          StatKind.INT_VAL,
          "sz",
          Reading.withoutExtremes(StatKind.INT_VAL, Amount.ZERO));
    }
    Matcher value = VALUE.matcher(line);
    if (!value.matches()) {
      return null;
    }
    StatKind kind = value.group(4) == null ? StatKind.INT_VAL : StatKind.TIME_VAL;
    IntFunction<Long> figure = group -> Long.valueOf(value.group(group).replace(".", ""));
    Reading reading =
        values(kind, figure.apply(2), figure.apply(7), figure.apply(5), figure.apply(6));
    return row(value.group(1), kind, value.group(3), reading);
  }

  @Test
  void printsTotalsInGasnetsShapes() {
    Reading sizes = values(StatKind.INT_VAL, 4, 248, 8, 200);
    assertThat(FigureLines.total(new TotalSpec('P', StatKind.INT_VAL, "puts", ""), "sz", sizes))
        .isEqualTo("Total puts:                     4  avg/min/max/total sz = 62.000/8/200/248");
    TotalSpec tries = new TotalSpec('S', StatKind.INT_VAL, "try sync. calls", "try success rate");
    assertThat(FigureLines.total(tries, "success", values(StatKind.INT_VAL, 3, 1, 0, 1)))
        .isEqualTo("Total try sync. calls:          3  try success rate = 33.333%  ");
    assertThat(
            FigureLines.total(
                tries, "success", Reading.withoutExtremes(StatKind.INT_VAL, Amount.ZERO)))
        .isEqualTo("Total try sync. calls:          0");
  }

  @Test
  void roundsTiesToEvenAsCDoes() {
    assertThat(row("A", StatKind.INT_VAL, "v", values(StatKind.INT_VAL, 16, 1, 0, 1)))
        .endsWith("= 0.062/0/1/1");
  }

  @Test
  void marksASaturatedSumAndKeepsItsMean() {
    long big = Long.MAX_VALUE / 2 + 1;
    Reading one = values(StatKind.INT_VAL, 1, big, big, big);
    assertThat(row("A", StatKind.INT_VAL, "v", one.plus(one).plus(one)))
        .endsWith("= " + big + ".000/" + big + "/" + big + "/" + Long.MAX_VALUE + "  (saturated)");
  }

  @Test
  void writesTheDateAsCtimeDoes() {
    assertThat(Banner.date(LocalDateTime.of(2026, 12, 5, 1, 2, 35)))
        .isEqualTo("Sat Dec  5 01:02:35 2026");
  }
}
