package dev.xstats.opentelemetry;

import static com.google.common.truth.Truth.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.xstats.annotations.Counter;
import dev.xstats.annotations.Gauge;
import dev.xstats.annotations.StatsTable;
import dev.xstats.annotations.TimeVal;
import io.opentelemetry.exporter.otlp.http.metrics.OtlpHttpMetricExporter;
import io.opentelemetry.proto.collector.metrics.v1.ExportMetricsServiceRequest;
import io.opentelemetry.proto.metrics.v1.ExponentialHistogramDataPoint;
import io.opentelemetry.proto.metrics.v1.Metric;
import io.opentelemetry.sdk.metrics.SdkMeterProvider;
import io.opentelemetry.sdk.metrics.export.AggregationTemporalitySelector;
import io.opentelemetry.sdk.metrics.export.PeriodicMetricReader;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The SDK's own exporter sends to a receiver on loopback. */
class XStatsMetricProducerTest {
  @StatsTable(className = "ShopStats", instances = true)
  enum Shop {
    @TimeVal(percentiles = true)
    PAY,
    @Counter(unit = "bytes")
    SENT,
    @Gauge(unit = "carts")
    OPEN
  }

  private final Map<String, Metric> received = new ConcurrentHashMap<>();
  private HttpServer receiver;

  @BeforeEach
  void listen() throws IOException {
    receiver = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    receiver.createContext(
        "/v1/metrics",
        exchange -> {
          try (exchange) {
            ExportMetricsServiceRequest.parseFrom(exchange.getRequestBody())
                .getResourceMetrics(0)
                .getScopeMetricsList()
                .forEach(
                    scope ->
                        scope
                            .getMetricsList()
                            .forEach(metric -> received.put(metric.getName(), metric)));
            exchange.sendResponseHeaders(200, -1);
          }
        });
    receiver.start();
  }

  @AfterEach
  void stop() {
    receiver.stop(0);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void countsSumsAndBucketsArrive(boolean isDelta) {
    String name = "till " + isDelta;
    OtlpHttpMetricExporter exporter =
        OtlpHttpMetricExporter.builder()
            .setEndpoint("http://localhost:" + receiver.getAddress().getPort() + "/v1/metrics")
            .setAggregationTemporalitySelector(
                isDelta
                    ? AggregationTemporalitySelector.deltaPreferred()
                    : AggregationTemporalitySelector.alwaysCumulative())
            .build();
    try (XStatsMetricProducer producer = new XStatsMetricProducer(exporter);
        ShopStats.Instance till = ShopStats.instance(name);
        SdkMeterProvider provider =
            SdkMeterProvider.builder()
                .registerMetricProducer(producer)
                .registerMetricReader(
                    PeriodicMetricReader.builder(exporter).setInterval(Duration.ofDays(1)).build())
                .build()) {
      till.recordPayNanos(1_000_000);
      till.countSent(10);
      till.setOpen(9);
      assertThat(provider.forceFlush().join(1, TimeUnit.MINUTES).isSuccess()).isTrue();
      ExponentialHistogramDataPoint first = histogramOf(name);
      till.recordPayNanos(0);
      till.recordPayNanos(300_000_000);
      till.countSent(5);
      till.setOpen(4);
      assertThat(provider.forceFlush().join(1, TimeUnit.MINUTES).isSuccess()).isTrue();

      Metric sent = received.get("xstats.shop.sent.count");
      assertThat(sent.getUnit()).isEqualTo("By");
      assertThat(sent.getSum().getIsMonotonic()).isTrue();
      assertThat(sent.getSum().getAggregationTemporality().name())
          .endsWith(isDelta ? "DELTA" : "CUMULATIVE");
      assertThat(
              sent.getSum().getDataPointsList().stream()
                  .filter(point -> point.toString().contains(name))
                  .map(point -> point.getAsDouble()))
          .containsExactly(isDelta ? 5.0 : 15.0);
      Metric open = received.get("xstats.shop.open.current");
      assertThat(open.getUnit()).isEqualTo("{carts}");
      assertThat(
              open.getGauge().getDataPointsList().stream()
                  .filter(point -> point.toString().contains(name))
                  .map(point -> point.getAsDouble()))
          .containsExactly(4.0);
      ExponentialHistogramDataPoint pay = histogramOf(name);
      assertThat(pay.getCount()).isEqualTo(isDelta ? 2 : 3);
      assertThat(pay.getZeroCount()).isEqualTo(1);
      assertThat(pay.getSum()).isWithin(1e-9).of(isDelta ? 0.3 : 0.301);
      assertThat(pay.getStartTimeUnixNano())
          .isEqualTo(isDelta ? first.getTimeUnixNano() : first.getStartTimeUnixNano());
      List<Double> middles = middlesOf(pay);
      assertThat(middles).hasSize(isDelta ? 1 : 2);
      assertThat(middles.get(0) / (isDelta ? 0.3 : 0.001)).isWithin(0.03).of(1);
      assertThat(middles.get(middles.size() - 1) / 0.3).isWithin(0.03).of(1);
    }
  }

  private ExponentialHistogramDataPoint histogramOf(String instance) {
    Metric pay = received.get("xstats.shop.pay.distribution");
    assertThat(pay.getUnit()).isEqualTo("s");
    return pay.getExponentialHistogram().getDataPointsList().stream()
        .filter(point -> point.toString().contains(instance))
        .findFirst()
        .orElseThrow();
  }

  /** The middle of its bucket for each positive value. */
  private static List<Double> middlesOf(ExponentialHistogramDataPoint point) {
    List<Double> middles = new ArrayList<>();
    for (int i = 0; i < point.getPositive().getBucketCountsCount(); i++) {
      for (int n = 0; n < point.getPositive().getBucketCounts(i); n++) {
        middles.add(
            Math.pow(2, Math.scalb(point.getPositive().getOffset() + i + 0.5, -point.getScale())));
      }
    }
    return middles;
  }
}
