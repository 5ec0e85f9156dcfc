package dev.xstats.it.programs;

import dev.xstats.Region;
import dev.xstats.Registration;
import dev.xstats.Trace;
import dev.xstats.XStats;
import java.util.Map;

/** Makes 1, 2, 4, 8 and 16 steps, of which one recording sees 2 and 4, and another 4 and 8. */
public final class Overlapping {
  private static final Region ALL = Region.of('H', "all");
  private static final Region STEP = Region.of('H', "step");

  private Overlapping() {}

  /** Takes no arguments, and prints whether the statistics and the trace are on at the end. */
  public static void main(String[] args) {
    ALL.begin();
    steps(1);
    Registration first = start("first");
    steps(2);
    Registration second = start("second");
    steps(4);
    first.close();
    XStats.reset();
    steps(8);
    second.close();
    XStats.reset();
    steps(16);
    ALL.end();
    System.out.println(RowsStats.HIT.read().count() + " " + Trace.enabled('H'));
  }

  private static Registration start(String name) {
    return XStats.startRecording(
        Map.of(
            "statsfile", name + "/stats.txt",
            "ProfileDir", name,
            "TIMELINEFILE", name + "/run.pftrace"));
  }

  private static void steps(int count) {
    for (int i = 0; i < count; i++) {
      STEP.begin();
      RowsStats.countHit();
      RowsStats.recordSize(count);
      STEP.end();
    }
  }
}
