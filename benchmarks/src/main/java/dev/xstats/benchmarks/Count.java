package dev.xstats.benchmarks;

import io.micrometer.core.instrument.Counter;
import io.prometheus.metrics.core.datapoints.CounterDataPoint;
import java.util.concurrent.atomic.LongAdder;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;

/** Four counters in turn, as one operation of an instrumented library touches several. */
@OperationsPerInvocation(4)
public class Count {
  private static final FourMeters<LongAdder> ADDERS = FourMeters.of(name -> new LongAdder());
  private static final FourMeters<Counter> MICROMETER = FourMeters.of(Peers::micrometerCounter);
  private static final FourMeters<io.prometheus.metrics.core.metrics.Counter> PROMETHEUS =
      FourMeters.of(Peers::prometheusCounter);
  private static final FourMeters<com.codahale.metrics.Counter> DROPWIZARD =
      FourMeters.of(Peers::dropwizardCounter);

  static void countFourRows() {
    ProbesStats.countCountA();
    ProbesStats.countCountB();
    ProbesStats.countCountC();
    ProbesStats.countCountD();
  }

  @Benchmark
  public void xstats() {
    countFourRows();
  }

  @Benchmark
  public void xstatsAfterChurn(ThreadChurn churn) {
    countFourRows();
  }

  @Benchmark
  public void longAdder() {
    ADDERS.a().increment();
    ADDERS.b().increment();
    ADDERS.c().increment();
    ADDERS.d().increment();
  }

  @Benchmark
  public void micrometer() {
    incrementFour(MICROMETER);
  }

  static void incrementFour(FourMeters<Counter> counters) {
    counters.a().increment();
    counters.b().increment();
    counters.c().increment();
    counters.d().increment();
  }

  @Benchmark
  public void prometheus() {
    incFour(PROMETHEUS);
  }

  static void incFour(FourMeters<? extends CounterDataPoint> counters) {
    counters.a().inc();
    counters.b().inc();
    counters.c().inc();
    counters.d().inc();
  }

  @Benchmark
  public void dropwizard() {
    DROPWIZARD.a().inc();
    DROPWIZARD.b().inc();
    DROPWIZARD.c().inc();
    DROPWIZARD.d().inc();
  }
}
