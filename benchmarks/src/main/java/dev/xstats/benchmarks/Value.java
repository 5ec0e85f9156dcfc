package dev.xstats.benchmarks;

import com.codahale.metrics.Histogram;
import io.micrometer.core.instrument.DistributionSummary;
import io.prometheus.metrics.core.metrics.Summary;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;

/** Four summaries in turn. Prometheus's keeps only a count and a sum. */
@OperationsPerInvocation(4)
public class Value {
  private static final FourMeters<DistributionSummary> MICROMETER =
      FourMeters.of(Peers::micrometerSummary);
  private static final FourMeters<Summary> PROMETHEUS = FourMeters.of(Peers::prometheusSummary);
  private static final FourMeters<Histogram> DROPWIZARD = FourMeters.of(Peers::dropwizardHistogram);

  private static void recordFourRows(long value) {
    ProbesStats.recordValueA(value);
    ProbesStats.recordValueB(value);
    ProbesStats.recordValueC(value);
    ProbesStats.recordValueD(value);
  }

  @Benchmark
  public void xstats(PerThread thread) {
    recordFourRows(thread.nextValue());
  }

  /** The worst case: every value is a new maximum. */
  @Benchmark
  public void xstatsEverRising(PerThread thread) {
    recordFourRows(++thread.plain);
  }

  @Benchmark
  public void micrometer(PerThread thread) {
    double value = (double) thread.nextValue();
    MICROMETER.a().record(value);
    MICROMETER.b().record(value);
    MICROMETER.c().record(value);
    MICROMETER.d().record(value);
  }

  @Benchmark
  public void prometheus(PerThread thread) {
    double value = (double) thread.nextValue();
    PROMETHEUS.a().observe(value);
    PROMETHEUS.b().observe(value);
    PROMETHEUS.c().observe(value);
    PROMETHEUS.d().observe(value);
  }

  @Benchmark
  public void dropwizard(PerThread thread) {
    long value = thread.nextValue();
    DROPWIZARD.a().update(value);
    DROPWIZARD.b().update(value);
    DROPWIZARD.c().update(value);
    DROPWIZARD.d().update(value);
  }
}
