package dev.xstats.benchmarks;

import org.openjdk.jmh.annotations.Benchmark;

/** Starting and stopping a timer that reads the clock on one call in 64. */
public class SampledTimer {
  @Benchmark
  public void xstats() {
    ServedStats.stopSampled(ServedStats.startSampled());
  }

  @Benchmark
  public void micrometer() {
    Timing.timeWithMicrometer();
  }
}
