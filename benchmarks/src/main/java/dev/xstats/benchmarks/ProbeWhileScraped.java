package dev.xstats.benchmarks;

import dev.xstats.micrometer.XStatsMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.CompilerControl;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** A count and a value: unbound, and bound to a registry that is scraped ten times a second. */
@State(Scope.Benchmark)
public class ProbeWhileScraped {
  private static final long TURN_NANOS = 100_000_000;
  private static final int LAPS_A_CALL = 4;
  private static final int BATCH = 10_000;
  private static final int WARM_UP_SCRAPES = 2000;

  private final PrometheusMeterRegistry registry =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
  private final XStatsMetrics binder = new XStatsMetrics();
  private final ExecutorService scraper = Executors.newSingleThreadExecutor();
  private long calls;

  /** The nanoseconds for a pair of probes, summed over each variant's runs. */
  @AuxCounters(AuxCounters.Type.EVENTS)
  @State(Scope.Thread)
  public static class Laps {
    public long laps;
    public double baseUnbound;
    public double boundAndScraped;
  }

  @Setup
  public void warmUpTheScrape() {
    binder.bindTo(registry);
    for (int i = 0; i < WARM_UP_SCRAPES; i++) {
      probe();
      registry.scrape();
    }
    binder.close();
  }

  @Benchmark
  public void inTurn(Laps laps) throws InterruptedException, ExecutionException {
    for (int lap = 0; lap < LAPS_A_CALL; lap++) {
      laps.baseUnbound += turn();
      binder.bindTo(registry);
      Future<String> page = scraper.submit(() -> registry.scrape());
      laps.boundAndScraped += turn();
      page.get();
      binder.close();
      laps.laps++;
    }
  }

  private double turn() {
    long before = calls;
    long start = System.nanoTime();
    long elapsed;
    do {
      probe();
      elapsed = System.nanoTime() - start;
    } while (elapsed < TURN_NANOS);
    return (double) elapsed / (double) (calls - before);
  }

  @CompilerControl(CompilerControl.Mode.DONT_INLINE)
  private void probe() {
    for (int i = 0; i < BATCH; i++) {
      ProbesStats.countCountA();
      ProbesStats.recordValueA(i & 1023);
    }
    calls += BATCH;
  }

  @TearDown
  public void checkTheTotal() {
    scraper.shutdown();
    binder.bindTo(registry);
    double scraped = registry.get("xstats.probes.value.a.count").functionCounter().count();
    if (scraped != (double) calls) {
      throw new IllegalStateException(calls + " calls, but " + scraped + " events");
    }
  }
}
