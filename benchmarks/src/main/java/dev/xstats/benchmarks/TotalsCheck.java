package dev.xstats.benchmarks;

import dev.xstats.Snapshot;
import dev.xstats.XStats;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.Result;

/**
 * Fails a benchmark unless XStats recorded exactly as many events as JMH made calls. It runs
 * between iterations, so the check adds nothing to what is measured.
 */
public final class TotalsCheck implements InternalProfiler {
  private static final AtomicLong EXPECTED = new AtomicLong();

  /**
   * Gives the number of events so far: the rows' counts, unless a benchmark's events go elsewhere.
   */
  private static volatile LongSupplier events = TotalsCheck::countedInRows;

  /** Allows for events that a benchmark's set-up records. */
  static void expectFromSetUp(long events) {
    EXPECTED.addAndGet(events);
  }

  /** Makes the check ask {@code total} for the number of events so far, after a flush. */
  static void countWith(LongSupplier total) {
    events = total;
  }

  private static long countedInRows() {
    // A table that this benchmark does not use is not in a snapshot until it is loaded.
    ProbesStats.TIME.read();
    ServedStats.SAMPLED.read();
    Snapshot snapshot = XStats.snapshot();
    return Stream.<Enum<?>>concat(Stream.of(Probes.values()), Stream.of(Served.values()))
            .mapToLong(row -> snapshot.get(row.getDeclaringClass().getName(), row.name()).count())
            .sum()
        + Stream.of(EdgedStats.A, EdgedStats.B, EdgedStats.C, EdgedStats.D)
            .mapToLong(row -> row.read().count())
            .sum();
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
      XStats.flush();
      long counted = events.getAsLong();
      if (counted != expected) {
        throw new IllegalStateException(expected + " calls, but " + counted + " events");
      }
    }
    return List.of();
  }
}
