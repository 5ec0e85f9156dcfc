package dev.xstats.benchmarks;

import dev.xstats.benchmarks.library.ShippedStats;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.CompilerControl;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** The probes of a library whose runtime is optional and is there, beside ordinary ones. */
public final class OptionalPresent {
  private static final int CALLS_A_TURN = 5_000;

  private OptionalPresent() {}

  /** The nanoseconds that each variant took in an iteration, and how often each ran. */
  @AuxCounters(AuxCounters.Type.EVENTS)
  @State(Scope.Thread)
  public static class Laps {
    public long laps;
    public long baseOfAnOrdinaryTable;
    public long optional;

    void add(long start, long between, long end) {
      baseOfAnOrdinaryTable += between - start;
      optional += end - between;
      laps += 4 * CALLS_A_TURN;
    }
  }

  /** Four counters in turn. */
  public static class OptionalCount {
    /**
     * Interleaves the variants, since the machine's speed drifts by more than they could differ.
     */
    @Benchmark
    public void inTurn(Laps laps) {
      long start = System.nanoTime();
      for (int i = 0; i < CALLS_A_TURN; i++) {
        ordinary();
      }
      long between = System.nanoTime();
      for (int i = 0; i < CALLS_A_TURN; i++) {
        optional();
      }
      laps.add(start, between, System.nanoTime());
    }

    @CompilerControl(CompilerControl.Mode.DONT_INLINE)
    private static void ordinary() {
      ProbesStats.countCountA();
      ProbesStats.countCountB();
      ProbesStats.countCountC();
      ProbesStats.countCountD();
    }

    @CompilerControl(CompilerControl.Mode.DONT_INLINE)
    private static void optional() {
      ShippedStats.countCountA();
      ShippedStats.countCountB();
      ShippedStats.countCountC();
      ShippedStats.countCountD();
    }
  }

  /** Four values in turn. */
  public static class OptionalValue {
    /**
     * Interleaves the variants, since the machine's speed drifts by more than they could differ.
     */
    @Benchmark
    public void inTurn(Laps laps) {
      long start = System.nanoTime();
      for (int i = 0; i < CALLS_A_TURN; i++) {
        ordinary(i & 1023);
      }
      long between = System.nanoTime();
      for (int i = 0; i < CALLS_A_TURN; i++) {
        optional(i & 1023);
      }
      laps.add(start, between, System.nanoTime());
    }

    @CompilerControl(CompilerControl.Mode.DONT_INLINE)
    private static void ordinary(long value) {
      ProbesStats.recordValueA(value);
      ProbesStats.recordValueB(value);
      ProbesStats.recordValueC(value);
      ProbesStats.recordValueD(value);
    }

    @CompilerControl(CompilerControl.Mode.DONT_INLINE)
    private static void optional(long value) {
      ShippedStats.recordValueA(value);
      ShippedStats.recordValueB(value);
      ShippedStats.recordValueC(value);
      ShippedStats.recordValueD(value);
    }
  }
}
