package dev.xstats.benchmarks;

import dev.xstats.annotations.Profiled;
import jdk.jfr.Recording;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.CompilerControl;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Other benchmarks again, with {@code XSTATS_CLOCK=fast}. Their bases still read nanoTime. */
public final class FastClock {
  static final String SETTING = "-Dxstats.clock=fast";
  static final String EXPORT = "--add-exports=jdk.jfr/jdk.jfr.internal=ALL-UNNAMED";

  private FastClock() {}

  /** A profiled call. */
  @Fork(jvmArgsPrepend = {SETTING, EXPORT})
  public static class FastProfiledCall extends ProfiledCall {}

  /** A timer. */
  @Fork(jvmArgsPrepend = {SETTING, EXPORT})
  public static class FastTiming extends Timing {}

  /** Spans to a timeline file. */
  @Fork(jvmArgsPrepend = {SETTING, EXPORT})
  public static class FastSpanToFile extends SpanToFile {}

  /** Two empty methods by turns, profiled, and timed by JDK 25's {@code jdk.MethodTiming}. */
  @Fork(jvmArgsPrepend = {SETTING, EXPORT})
  @State(Scope.Benchmark)
  public static class MethodTiming {
    private static final int PAIRS_A_TURN = 250;

    private final Recording recording = new Recording();

    /** The nanoseconds that each variant took in an iteration, and how many calls each made. */
    @AuxCounters(AuxCounters.Type.EVENTS)
    @State(Scope.Thread)
    public static class Laps {
      public long laps;
      public long baseOfMethodTiming;
      public long woven;
    }

    @Setup
    public void start() {
      recording.enable("jdk.MethodTiming").with("filter", Timed.class.getName());
      recording.start();
    }

    @TearDown
    public void stop() {
      recording.close();
    }

    @Benchmark
    public void inTurn(Laps laps, ProfileCheck check) {
      long start = System.nanoTime();
      timed();
      long between = System.nanoTime();
      woven();
      laps.woven += System.nanoTime() - between;
      laps.baseOfMethodTiming += between - start;
      laps.laps += 2 * PAIRS_A_TURN;
      check.expect(2 * PAIRS_A_TURN);
    }

    @CompilerControl(CompilerControl.Mode.DONT_INLINE)
    private static void timed() {
      for (int i = 0; i < PAIRS_A_TURN; i++) {
        Timed.first();
        Timed.second();
      }
    }

    @CompilerControl(CompilerControl.Mode.DONT_INLINE)
    private static void woven() {
      for (int i = 0; i < PAIRS_A_TURN; i++) {
        Woven.first();
        Woven.second();
      }
    }
  }

  private static final class Timed {
    static void first() {}

    static void second() {}
  }

  private static final class Woven {
    @Profiled
    static void first() {}

    @Profiled
    static void second() {}
  }
}
