package dev.xstats.benchmarks;

import dev.xstats.annotations.IntVal;
import dev.xstats.annotations.StatsTable;
import io.prometheus.metrics.core.metrics.Histogram;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;

/** Four values with edges in turn, beside the classic histograms of Prometheus' client. */
@OperationsPerInvocation(4)
public class Bucketed {
  @StatsTable(className = "EdgedStats")
  enum Edged {
    @IntVal(buckets = {1000, 5000, 10_000, 50_000, 100_000, 250_000, 500_000, 1_000_000})
    A,
    @IntVal(buckets = {1000, 5000, 10_000, 50_000, 100_000, 250_000, 500_000, 1_000_000})
    B,
    @IntVal(buckets = {1000, 5000, 10_000, 50_000, 100_000, 250_000, 500_000, 1_000_000})
    C,
    @IntVal(buckets = {1000, 5000, 10_000, 50_000, 100_000, 250_000, 500_000, 1_000_000})
    D
  }

  private static final FourMeters<Histogram> CLASSIC =
      FourMeters.of(
          name ->
              Histogram.builder()
                  .name(name)
                  .classicOnly()
                  .withoutExemplars()
                  .classicUpperBounds(1e3, 5e3, 1e4, 5e4, 1e5, 2.5e5, 5e5, 1e6)
                  .build());

  @Benchmark
  public void xstats(PerThread thread) {
    long value = thread.nextValue() * 977;
    EdgedStats.recordA(value);
    EdgedStats.recordB(value + 1);
    EdgedStats.recordC(value + 2);
    EdgedStats.recordD(value + 3);
  }

  @Benchmark
  public void prometheus(PerThread thread) {
    double value = (double) (thread.nextValue() * 977);
    CLASSIC.a().observe(value);
    CLASSIC.b().observe(value + 1);
    CLASSIC.c().observe(value + 2);
    CLASSIC.d().observe(value + 3);
  }
}
