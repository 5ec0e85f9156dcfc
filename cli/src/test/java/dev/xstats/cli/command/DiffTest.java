package dev.xstats.cli.command;

import static com.google.common.truth.Truth.assertThat;
import static dev.xstats.cli.command.Reports.counter;
import static dev.xstats.cli.command.Reports.maskedOff;
import static dev.xstats.cli.command.Reports.rank;
import static dev.xstats.cli.command.Reports.values;
import static dev.xstats.model.StatKind.INT_VAL;
import static dev.xstats.model.StatKind.TIME_VAL;

import dev.xstats.model.RowReading;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DiffTest {
  @TempDir Path folder;

  private Run diff(Reports old, Reports now, String options) {
    Stream<Path> runs = Stream.of(old.in(folder.resolve("old")), now.in(folder.resolve("new")));
    return Run.xstats(Stream.concat(Stream.of(("diff " + options).split(" ")), runs).toArray());
  }

  private static Reports run(RowReading... rows) {
    return rank(0, 1).with(rows);
  }

  @Test
  void listsWhatChangedAndMarksWhatFails() {
    Reports old =
        run(
            counter("SYNC", 10),
            counter("SAME", 1),
            values("PUT", INT_VAL, 8, 8),
            counter("GONE", 2));
    Reports now =
        run(counter("SYNC", 20), counter("SAME", 1), values("PUT", INT_VAL, 8), counter("NEW", 3));
    assertThat(diff(old, now, "--fail-above 5%"))
        .isEqualTo(
            new Run(
                1,
                """
                Table app.Net
                ROW   FIGURE     OLD     NEW   CHANGE
                SYNC  count       10      20  +100.0%  FAIL
                PUT   count        2       1   -50.0%
                PUT   sum         16       8   -50.0%
                NEW   count   absent       3        -
                GONE  count        2  absent        -
                """,
                "xstats: failed: 1 of 4 figures rose by more than 5%\n"));
    assertThat(diff(old, now, "").status()).isEqualTo(0);
    assertThat(diff(old, now, "--fail-above 5% --ignore SYNC").status()).isEqualTo(0);
    assertThat(diff(old, old, "--fail-above 0").out())
        .isEqualTo("No figure changed.\n\nPassed: none of 5 figures rose by more than 0%.\n");
  }

  @ParameterizedTest
  @CsvSource({
    "--fail-above 5%, 0",
    "--fail-below 98%, 1",
    "--fail-below 99%, 0",
    "--fail-below 0 --fail-below hit=99%, 0",
    "--fail-below Net.HIT=99% --fail-below 0, 0",
    "--fail-below HIT=5% --fail-below 100%, 1",
    "--fail-above 5% --peaks, 1",
    "--fail-above 5% --fail-above SIZE=100% --peaks --percentiles, 0",
    "--fail-above SIZE=5% --percentiles, 1",
    "--fail-below HOT=100%, 1",
    "--peaks, 2"
  })
  void fallsPeaksAndPercentilesHaveGatesAndARowItsOwnLimit(String options, int status) {
    Reports old = run(counter("HIT", 100), values("SIZE", INT_VAL, 10, 10));
    Reports now = run(counter("HIT", 1), values("SIZE", INT_VAL, 1, 19));
    assertThat(diff(old, now, options).status()).isEqualTo(status);
  }

  @Test
  void aRowThatHasGoneHasFallen() {
    Reports old = run(counter("HIT", 100), counter("SAME", 1));
    assertThat(diff(old, run(counter("SAME", 1)), "--fail-below 50%").err())
        .isEqualTo("xstats: failed: 1 of 2 figures fell by more than 50%\n");
  }

  @ParameterizedTest
  @CsvSource({
    "100, 105, 5%, 0",
    "100, 106, 5%, 1",
    "1000, 1006, .5%, 1",
    "0, 1, 1000%, 1",
    "-100, -96, 5%, 0",
    "-100, -94, 5%, 1",
    "9007199254740992, 9007199254740993, 0%, 1"
  })
  void theLimitIsExact(long before, long after, String limit, int status) {
    Reports old = run(values("V", INT_VAL, before));
    assertThat(diff(old, run(values("V", INT_VAL, after)), "--fail-above " + limit).status())
        .isEqualTo(status);
  }

  @Test
  void timesAreShownButJudgedOnlyOnRequest() {
    Reports old = run(values("WAIT", TIME_VAL, 1000));
    Reports now = run(values("WAIT", TIME_VAL, 3000));
    Run lenient = diff(old, now, "--fail-above 5%");
    assertThat(lenient.status()).isEqualTo(0);
    assertThat(lenient.rows())
        .containsAtLeast(
            "WAIT time 1.000 us 3.000 us +200.0%", "WAIT p99 1.000 us 3.000 us +200.0%");
    assertThat(diff(old, now, "--fail-above 5% --times").rows())
        .contains("WAIT time 1.000 us 3.000 us +200.0% FAIL");
  }

  @Test
  void instancesAreShownButNotJudged() {
    Run run =
        diff(
            run(counter("A", 9)).instance("eth0", counter("A", 1)),
            run(counter("A", 9)).instance("eth0", counter("A", 8)),
            "--fail-above 5%");
    assertThat(run.status()).isEqualTo(0);
    assertThat(run.rows()).contains("A count 1 8 +700.0%");
  }

  @Test
  void aGateDoesNotPassForLackOfFigures() {
    Reports old = run(counter("A", 9), counter("B", 9));
    Run masked = diff(old, run(counter("A", 9), maskedOff("B")), "--fail-above 5%");
    assertThat(masked.status()).isEqualTo(1);
    assertThat(masked.rows()).contains("B count 9 masked off - FAIL");
    assertThat(diff(old, run(), "--fail-above 5%").err())
        .isEqualTo("xstats: failed: no count or sum was counted in both runs\n");
    assertThat(diff(old, rank(0, 2).with(counter("A", 9)), "--fail-above 5%").err())
        .endsWith("xstats: failed: the new run lacks ranks: 1\n");
    Path killed =
        Reports.write(
            folder.resolve("k.json"), old.text().replace("\"final\": true", "\"final\": false"));
    assertThat(Run.xstats("diff", "--fail-above=5%", old.in(folder), killed).err())
        .endsWith("xstats: failed: the new run has unfinished ranks: 0\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--fail-above 0.05", "--fail-above=-5%", "--fail-above 1,5%", "--times"})
  void refusesAnUnclearGate(String options) {
    assertThat(diff(run(), run(), options).status()).isEqualTo(2);
  }
}
