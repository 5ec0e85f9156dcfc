package dev.xstats.benchmarks;

import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.CompilerControl;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** A loop that vectorises, with a probe of each kind in its body. Any leftover would stop that. */
@State(Scope.Thread)
public class OffInALoop {
  static final int LOOPS_A_TURN = 100;

  /** One array for input and output, so that chance alignment between two cannot matter. */
  private final int[] data = new int[4096];

  /** The nanoseconds that each variant took in an iteration, and how often each ran. */
  @AuxCounters(AuxCounters.Type.EVENTS)
  @State(Scope.Thread)
  public static class Laps {
    public long laps;
    public long baseOfTheBareLoop;
    public long maskedOff;
    public long compiledOut;
  }

  /** Interleaves the variants, since the machine's speed drifts by more than they could differ. */
  @Benchmark
  public void inTurn(Laps laps) {
    laps.baseOfTheBareLoop += time(this::bare);
    laps.maskedOff += time(this::maskedOff);
    laps.compiledOut += time(this::compiledOut);
    laps.laps += LOOPS_A_TURN;
  }

  static long time(Runnable loop) {
    long start = System.nanoTime();
    for (int i = 0; i < LOOPS_A_TURN; i++) {
      loop.run();
    }
    return System.nanoTime() - start;
  }

  @CompilerControl(CompilerControl.Mode.DONT_INLINE)
  private void bare() {
    int[] values = data;
    for (int i = 0; i < values.length; i++) {
      values[i] = values[i] * 31 + 7;
    }
  }

  @CompilerControl(CompilerControl.Mode.DONT_INLINE)
  private void maskedOff() {
    int[] values = data;
    for (int i = 0; i < values.length; i++) {
      long start = ProbesStats.startMaskedTime();
      values[i] = values[i] * 31 + 7;
      ProbesStats.countMaskedCount();
      ProbesStats.recordMaskedValue(i);
      ProbesStats.stopMaskedTime(start);
    }
  }

  @CompilerControl(CompilerControl.Mode.DONT_INLINE)
  private void compiledOut() {
    int[] values = data;
    for (int i = 0; i < values.length; i++) {
      long start = RemovedStats.startTime();
      values[i] = values[i] * 31 + 7;
      RemovedStats.countCount();
      RemovedStats.recordValue(i);
      RemovedStats.stopTime(start);
    }
  }
}
