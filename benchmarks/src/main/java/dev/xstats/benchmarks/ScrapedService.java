package dev.xstats.benchmarks;

import dev.xstats.micrometer.XStatsMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;

/** A scrape of a table in which many idle threads have recorded, for {@link ScrapeOfRows}. */
public final class ScrapedService implements Runnable {
  private static final int THREADS = 200;

  private final PrometheusMeterRegistry registry =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);

  /** Has each thread run {@code recordEveryRow} once. */
  public ScrapedService(Runnable recordEveryRow) throws InterruptedException {
    new XStatsMetrics().bindTo(registry);
    CountDownLatch recorded = new CountDownLatch(THREADS);
    for (int i = 0; i < THREADS; i++) {
      Thread thread =
          new Thread(
              () -> {
                recordEveryRow.run();
                recorded.countDown();
                while (true) {
                  LockSupport.park();
                }
              });
      thread.setDaemon(true);
      thread.start();
    }
    recorded.await();
  }

  @Override
  public void run() {
    if (!registry.scrape().contains("{row=\"R1\",table=\"Wide\"} " + THREADS + ".0\n")) {
      throw new IllegalStateException("A scrape lacks the total of " + THREADS);
    }
  }
}
