package dev.xstats.prometheus;

import static com.google.common.truth.Truth.assertThat;

import dev.xstats.XStats;
import dev.xstats.annotations.Counter;
import dev.xstats.annotations.IntVal;
import dev.xstats.annotations.StatsTable;
import dev.xstats.annotations.TimeVal;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot.HistogramDataPointSnapshot;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class XStatsCollectorTest {
  @StatsTable(className = "ShopStats", instances = true)
  enum Shop {
    @TimeVal(buckets = {"1ms", "10ms"})
    PAY,
    @IntVal(percentiles = true)
    GAIN,
    @Counter(unit = "bytes")
    SENT
  }

  @Test
  void classicBucketsOfEachInstanceAppearBesideMicrometersOwnMeters() {
    PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    registry.counter("own").increment();
    try (XStatsCollector collector = new XStatsCollector();
        ShopStats.Instance till = ShopStats.instance("till")) {
      registry.getPrometheusRegistry().register(collector);
      LongStream.of(1_000_000, 1_040_000, 20_000_000).forEach(till::recordPayNanos);
      till.countSent(7);

      String labels =
          "{instance_name=\"till\",row=\"PAY\",table=\"" + Shop.class.getCanonicalName() + "\"";
      String name = "xstats_shop_pay_distribution_seconds";
      assertThat(registry.scrape().lines().toList())
          .containsAtLeast(
              "own_total 1.0",
              "# TYPE " + name + " histogram",
              name + "_bucket" + labels + ",le=\"0.001\"} 1",
              name + "_bucket" + labels + ",le=\"0.01\"} 2",
              name + "_bucket" + labels + ",le=\"+Inf\"} 3",
              name + "_count" + labels + "} 3",
              name + "_sum" + labels + "} 0.02204",
              "xstats_shop_sent_count_bytes_total" + labels.replace("PAY", "SENT") + "} 7.0");
      assertThat(registry.scrape()).doesNotContain("upto");
    }
    assertThat(registry.scrape()).doesNotContain("xstats");
    assertThat(XStats.getStatsMask()).isEqualTo("none");
  }

  @Test
  void aPowerOfTwoIsTheUpperBoundOfItsNativeBucket() {
    try (XStatsCollector collector = new XStatsCollector()) {
      LongStream.of(0, 0, 1, 8, 8, -4).forEach(ShopStats::recordGain);

      HistogramDataPointSnapshot gain =
          collector.collect().stream()
              .filter(
                  metric -> metric.getMetadata().getName().equals("xstats_shop_gain_distribution"))
              .flatMap(metric -> ((HistogramSnapshot) metric).getDataPoints().stream())
              .filter(point -> point.getCount() > 0)
              .findFirst()
              .orElseThrow();
      assertThat(gain.getCount()).isEqualTo(6);
      assertThat(gain.getSum()).isEqualTo(13);
      assertThat(gain.getNativeZeroCount()).isEqualTo(2);
      assertThat(
              gain.getNativeBucketsForPositiveValues().stream()
                  .map(bucket -> bucket.getBucketIndex() + "=" + bucket.getCount()))
          .containsExactly("0=1", "96=2");
      assertThat(gain.getNativeBucketsForNegativeValues().getBucketIndex(0)).isEqualTo(64);
    }
  }
}
