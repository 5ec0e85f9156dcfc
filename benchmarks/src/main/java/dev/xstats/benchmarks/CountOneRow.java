package dev.xstats.benchmarks;

import io.micrometer.core.instrument.Counter;
import java.util.concurrent.atomic.LongAdder;
import org.openjdk.jmh.annotations.Benchmark;

/** One counter, back to back: each count must wait for the store of the one before. */
public class CountOneRow {
  private static final LongAdder ADDER = new LongAdder();
  private static final Counter MICROMETER = Peers.micrometerCounter("a");
  private static final io.prometheus.metrics.core.metrics.Counter PROMETHEUS =
      Peers.prometheusCounter("a");
  private static final com.codahale.metrics.Counter DROPWIZARD = Peers.dropwizardCounter("a");

  @Benchmark
  public void xstats() {
    ProbesStats.countCountA();
  }

  @Benchmark
  public void longAdder() {
    ADDER.increment();
  }

  @Benchmark
  public void micrometer() {
    MICROMETER.increment();
  }

  @Benchmark
  public void prometheus() {
    PROMETHEUS.inc();
  }

  @Benchmark
  public void dropwizard() {
    DROPWIZARD.inc();
  }

  /** The least that any count can cost here: a plain field of the thread's own. */
  @Benchmark
  public void floorOfAPlainField(PerThread thread) {
    thread.plain++;
  }
}
