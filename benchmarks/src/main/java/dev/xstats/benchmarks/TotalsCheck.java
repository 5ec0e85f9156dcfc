package dev.xstats.benchmarks;

import dev.xstats.Snapshot;
import dev.xstats.XStats;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.Result;

/**
 * Fails a benchmark unless the rows hold exactly as many events as JMH made calls. It runs between
 * iterations, so the check adds nothing to what is measured.
 */
public final class TotalsCheck implements InternalProfiler {
  private static final AtomicLong EXPECTED = new AtomicLong();

  /** Allows for events that a benchmark's set-up records. */
  static void excuse(long events) {
    EXPECTED.addAndGet(events);
  }

  @Override
  public String getDescription() {
    return "Checks XStats' totals against the number of calls";
  }

  @Override
  public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {}

  @Override
  public List<Result<?>> afterIteration(
      BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
    if (benchmark.getBenchmark().matches(".*\\.xstats\\w*")) {
      long expected = EXPECTED.addAndGet(result.getMetadata().getAllOps());
      Snapshot snapshot = XStats.snapshot();
      long counted = 0;
      for (Probes row : Probes.values()) {
        counted += snapshot.get("Probes", row.name()).count();
      }
      if (counted != expected) {
        throw new IllegalStateException(expected + " calls, but " + counted + " events");
      }
    }
    return List.of();
  }
}
