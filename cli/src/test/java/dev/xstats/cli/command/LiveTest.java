package dev.xstats.cli.command;

import static com.google.common.truth.Truth.assertThat;

import dev.xstats.cli.analyze.LiveFrames;
import dev.xstats.cli.analyze.RowFilter;
import dev.xstats.cli.model.LiveFrame;
import dev.xstats.cli.read.ReportReader;
import dev.xstats.cli.render.LiveText;
import dev.xstats.model.StatKind;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What {@code xstats live} does without a second JVM. */
class LiveTest {
  private static final long SELF = ProcessHandle.current().pid();

  private final LiveFrames frames = new LiveFrames(new RowFilter(List.of(), List.of(), true));

  /** The frame of an interval of two seconds. */
  private LiveFrame next(long polls) {
    Reports report =
        Reports.rank(1, 2)
            .with(
                Reports.values("WAIT", StatKind.TIME_VAL, 1000, 2000, 3_000_000),
                Reports.values("DRIFT", StatKind.INT_VAL, -7, -3),
                Reports.counter("POLL", polls),
                Reports.counter("UNUSED", 0),
                Reports.maskedOff("OFF"));
    return frames.next(List.of(new ReportReader().read("test", report.text())));
  }

  private static String text(LiveFrame frame, boolean narrow, int height) throws IOException {
    StringWriter out = new StringWriter();
    new LiveText("P", narrow).write(frame, height, out);
    return out.toString();
  }

  @Test
  void givesTheRatesOfTheLastIntervalAndTheCountsOfAll() throws IOException {
    next(1_000_000);
    assertThat(text(next(2_469_134), false, 99))
        .isEqualTo(
            """
            Process 7, app.Main, after 4.0 s
            Mask: P, beside the program's all. Not shown: 1 idle, 1 off
            ROW        CAT   RATE/s    COUNT  SUM/s  MEAN  P50  P99
            Net.POLL   P    1234567  3469134      -     -    -    -
            Net.WAIT   P        1.5        6  1.5ms   1ms  2us  3ms
            Net.DRIFT  P          1        4     -5    -5   -7   -3
            """);
  }

  @Test
  void onAScreenItRoundsAndSaysWhatDidNotFit() throws IOException {
    assertThat(text(next(1_999_999), true, 4))
        .endsWith(
            """
            1 idle, 1 off, 2 below
            ROW       CAT  RATE/s  COUNT  SUM/s  MEAN  P50  P99
            Net.POLL  P        1M     2M      -     -    -    -
            """);
  }

  @Test
  void aNarrowScreenShowsAFigureWholeOrNotAtAll() {
    assertThat(new Screen(9, 8).drawing("PUT  123  4\nGET  1234\nVERY_LONG_NAME 1\n"))
        .isEqualTo("\033[H\033[KPUT  123\n\033[KGET\n\033[KVERY_LON\n\033[J");
  }

  @Test
  void aRowThatFallsSilentStaysAtTheBottom() throws IOException {
    next(8);
    assertThat(text(next(0), false, 99)).containsMatch("\nNet.POLL +P +0 +8 .*\n$");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--for=30 | is not a time",
        "--for=off | is not a time",
        "--interval=1ms | from 100ms",
        "--mask=G1 | is not a list of letters"
      })
  void refusesBadOptionsBeforeItAttaches(String option, String message) {
    Run run = Run.xstats("live", SELF, option);
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains(message);
  }

  @Test
  void refusesABadProcessOrFileBeforeItAttaches(@TempDir Path folder) {
    assertThat(Run.xstats("live", "app").err()).contains("'app' is not a process id");
    assertThat(Run.xstats("live", SELF).err()).contains("is this command itself");
    assertThat(Run.xstats("live", SELF, "--dump", folder).err()).contains("it is a folder");
  }

  @Test
  void refusesToPickRowsForADumpAlone() {
    Run run = Run.xstats("live", SELF, "--dump", "-", "--rows", "PUT");
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("do not change a dump");
  }
}
