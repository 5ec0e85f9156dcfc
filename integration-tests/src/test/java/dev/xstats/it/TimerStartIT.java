package dev.xstats.it;

import static com.google.common.truth.Truth.assertWithMessage;

import com.google.common.collect.Range;
import dev.xstats.it.programs.TimerStarts;
import dev.xstats.it.support.Built;
import dev.xstats.it.support.PerfettoTrace;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A timer's span starts when the timer did, whichever release generated its code. */
@Execution(ExecutionMode.CONCURRENT)
class TimerStartIT {
  @ParameterizedTest
  @ValueSource(strings = {"platform", "virtual"})
  void aSpanHoldsWhatHappenedWhileItsTimerRan(String kind, @TempDir Path folder) {
    if (kind.equals("virtual")) {
      Built.needJdk(21);
    }
    Built.program(folder, TimerStarts.class, kind)
        .env("XSTATS_TIMELINEFILE", "run.pftrace")
        .run()
        .quietOut();

    PerfettoTrace trace = PerfettoTrace.whole(folder.resolve("run.pftrace"));
    for (String row : List.of("RELEASED", "RELEASED_ON_TARGET", "PRESENT", "PRESENT_ON_TARGET")) {
      PerfettoTrace.Event span = trace.only("Timers." + row);
      assertWithMessage(row)
          .that(trace.only("in " + row).start())
          .isIn(Range.closed(span.start(), span.end()));
    }
  }
}
