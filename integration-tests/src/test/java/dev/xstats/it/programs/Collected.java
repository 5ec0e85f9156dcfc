package dev.xstats.it.programs;

import dev.xstats.annotations.StatsTable;
import dev.xstats.annotations.TimeVal;
import dev.xstats.prometheus.XStatsCollector;
import io.prometheus.metrics.exporter.httpserver.HTTPServer;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.io.IOException;

/**
 * Serves a timer's histograms on loopback. Its times are 1 to 1,000 of the nanoseconds that it is
 * given.
 */
public final class Collected {
  @StatsTable(className = "TillStats")
  enum Till {
    @TimeVal(buckets = {"1ms", "2ms", "5ms", "10ms", "20ms", "50ms", "100ms"})
    PAY,
    @TimeVal(percentiles = true)
    PACK
  }

  private Collected() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    PrometheusRegistry.defaultRegistry.register(new XStatsCollector());
    for (long i = 1; i <= 1000; i++) {
      TillStats.recordPayNanos(i * Long.parseLong(args[0]));
      TillStats.recordPackNanos(i * Long.parseLong(args[0]));
    }
    HTTPServer server = HTTPServer.builder().hostname("127.0.0.1").port(0).buildAndStart();
    System.out.println("http://127.0.0.1:" + server.getPort());
    Thread.currentThread().join();
  }
}
