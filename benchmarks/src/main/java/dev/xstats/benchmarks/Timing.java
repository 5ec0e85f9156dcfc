package dev.xstats.benchmarks;

import io.micrometer.core.instrument.Timer;
import io.prometheus.metrics.core.metrics.Summary;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;

/** Starting and stopping a timer. */
public class Timing {
  private static final Timer MICROMETER = Peers.micrometerTimer();
  private static final Summary PROMETHEUS = Peers.prometheusSummary("time");
  private static final com.codahale.metrics.Timer DROPWIZARD = Peers.dropwizardTimer();

  @Benchmark
  public long baseOfTwoClockReads() {
    long start = System.nanoTime();
    return System.nanoTime() - start;
  }

  @Benchmark
  public void xstats() {
    ProbesStats.stopTime(ProbesStats.startTime());
  }

  @Benchmark
  public void micrometer() {
    timeWithMicrometer();
  }

  static void timeWithMicrometer() {
    long start = System.nanoTime();
    MICROMETER.record(System.nanoTime() - start, TimeUnit.NANOSECONDS);
  }

  @Benchmark
  public double prometheus() {
    return PROMETHEUS.startTimer().observeDuration();
  }

  @Benchmark
  public long dropwizard() {
    return DROPWIZARD.time().stop();
  }
}
