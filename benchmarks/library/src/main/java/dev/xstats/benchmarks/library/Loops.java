package dev.xstats.benchmarks.library;

import dev.xstats.Timeline;
import dev.xstats.Trace;
import dev.xstats.annotations.Profiled;

/** A loop that vectorises, bare and with a probe of each kind in its body. */
public final class Loops {
  /** One array for input and output, so that chance alignment between two cannot matter. */
  static final int[] DATA = new int[4096];

  private Loops() {}

  /** Has no probe. */
  public static final class Bare implements Runnable {
    @Override
    public void run() {
      for (int i = 0; i < DATA.length; i++) {
        DATA[i] = DATA[i] * 31 + 7;
      }
    }
  }

  /** Has rows, a region, a message and a mark. */
  public static final class Probed implements Runnable {
    @Override
    public void run() {
      for (int i = 0; i < DATA.length; i++) {
        long start = ShippedStats.startTime();
        DATA[i] = next(DATA[i]);
        ShippedStats.countCountA();
        ShippedStats.recordValueA(i);
        Trace.printf('H', "at %d", i);
        Timeline.mark('H', "step");
        ShippedStats.stopTime(start);
      }
    }

    @Profiled
    private static int next(int value) {
      return value * 31 + 7;
    }
  }
}
