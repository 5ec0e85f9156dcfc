package dev.xstats.benchmarks;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** A loop that vectorises, with a probe of each kind in its body. Any leftover would stop that. */
@State(Scope.Thread)
public class OffInALoop {
  /** One array for input and output, so that chance alignment between two cannot matter. */
  private final int[] data = new int[4096];

  @Benchmark
  public void baseOfTheBareLoop() {
    int[] values = data;
    for (int i = 0; i < values.length; i++) {
      values[i] = values[i] * 31 + 7;
    }
  }

  @Benchmark
  public void maskedOff() {
    int[] values = data;
    for (int i = 0; i < values.length; i++) {
      long start = ProbesStats.startMaskedTime();
      values[i] = values[i] * 31 + 7;
      ProbesStats.countMaskedCount();
      ProbesStats.recordMaskedValue(i);
      ProbesStats.stopMaskedTime(start);
    }
  }

  @Benchmark
  public void compiledOut() {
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
