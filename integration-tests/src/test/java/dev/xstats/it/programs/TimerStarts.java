package dev.xstats.it.programs;

import dev.xstats.StatRow;
import dev.xstats.Timeline;
import dev.xstats.link.Table;
import dev.xstats.link.Target;
import java.util.List;

/**
 * Stops timers as the generated code of each link level does, but with a pause between the reading
 * of the clock and the trace, as a descheduled thread would have. A mark lies in each span.
 */
public final class TimerStarts {
  private static final Table TABLE = new Table(2, "Timers", "", "");
  private static final StatRow RELEASED = TABLE.timeVal("RELEASED", 'S', "t");
  private static final StatRow RELEASED_ON_TARGET = TABLE.timeVal("RELEASED_ON_TARGET", 'S', "t");
  private static final StatRow PRESENT = TABLE.timeVal("PRESENT", 'S', "t");
  private static final StatRow PRESENT_ON_TARGET = TABLE.timeVal("PRESENT_ON_TARGET", 'S', "t");
  private static final Target TARGET = TABLE.target(false);

  static {
    TABLE.register();
  }

  private TimerStarts() {}

  /** Takes the kind of thread. */
  public static void main(String[] args) throws Exception {
    Thread thread = TestThreads.factory(args[0]).newThread(TimerStarts::timeEach);
    thread.start();
    thread.join();
  }

  private static void timeEach() {
    for (StatRow row : List.of(RELEASED, RELEASED_ON_TARGET, PRESENT, PRESENT_ON_TARGET)) {
      long start = TABLE.start(row);
      Timeline.mark('H', "in " + row.name());
      boolean isReleased = row.name().startsWith("RELEASED");
      if (isReleased ? TABLE.isTiming(row, start) : TABLE.isRunning(row, start)) {
        long nanos = TABLE.nanosSince(start);
        while (TABLE.nanosSince(start) < 3 * nanos) {
          Thread.onSpinWait();
        }
        switch (row.name()) {
          case "RELEASED" -> TABLE.traceTime(row, nanos, "Timers.java", 1);
          case "RELEASED_ON_TARGET" -> TARGET.trace(row, null, nanos, null, 0);
          case "PRESENT" -> TABLE.traceTimer(row, start, nanos, null, 0);
          default -> TARGET.traceTimer(row, null, start, nanos, null, 0);
        }
      }
    }
  }
}
