package dev.xstats.it.programs;

import dev.xstats.XStats;
import dev.xstats.annotations.Counter;
import dev.xstats.annotations.Gauge;
import dev.xstats.annotations.IntVal;
import dev.xstats.annotations.StatsTable;
import dev.xstats.annotations.TimeVal;
import dev.xstats.micrometer.XStatsMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/**
 * Rows and instances that might break a scrape. It writes {@code before.prom} and a scrape of that
 * moment, counts one more event, closes an instance, and shuts down.
 */
public final class Exported {
  public static final String ODD_TEXT = "\"} 1\nforged 1\r\\n\u2028\\";

  enum Job {
    READ
  }

  @StatsTable(className = "NicStats", instances = true)
  enum Nic {
    @IntVal(desc = "say \"sz\" \\n", percentiles = true)
    PUT,
    @Counter
    PUT_COUNT,
    @Counter
    PUT_TOTAL,
    @Gauge
    PUT_MAX,
    @Counter(unit = "bytes")
    SENT,
    @TimeVal(by = Job.class, percentiles = true)
    WAIT,
    @Gauge(unit = "info")
    ODD_UNIT
  }

  private Exported() {}

  public static void main(String[] args) throws IOException {
    PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    boolean bindsFirst = args[0].equals("early");
    if (bindsFirst) {
      new XStatsMetrics().bindTo(registry);
    }
    NicStats.recordPut(-7);
    XStats.reset();
    NicStats.recordPut(-3);
    NicStats.countPutCount(20);
    NicStats.countPutTotal(30);
    NicStats.setPutMax(40);
    NicStats.recordWaitNanos(Job.READ, 1500);
    NicStats.countSent(2);
    try (NicStats.Instance odd =
        NicStats.instance(ODD_TEXT, Map.of(ODD_TEXT, "1", "le", "2", "__name__", ODD_TEXT))) {
      NicStats.Instance plain = NicStats.instance("eth0", Map.of("zone", "west"));
      odd.countSent(3);
      plain.countSent(5);
      if (!bindsFirst) {
        new XStatsMetrics().bindTo(registry);
      }
      XStats.dump(Path.of("before.prom"));
      registry.scrape();
      Files.writeString(Path.of("scrape.txt"), registry.scrape());
      plain.countSent(1);
      plain.close();
      XStats.shutdown();
    }
  }
}
