package dev.xstats.opentelemetry;

import dev.xstats.bridge.Feed;
import dev.xstats.bridge.Metric;
import dev.xstats.bridge.Point;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.common.AttributesBuilder;
import io.opentelemetry.sdk.common.Clock;
import io.opentelemetry.sdk.metrics.InstrumentType;
import io.opentelemetry.sdk.metrics.data.AggregationTemporality;
import io.opentelemetry.sdk.metrics.data.DoublePointData;
import io.opentelemetry.sdk.metrics.data.ExponentialHistogramBuckets;
import io.opentelemetry.sdk.metrics.data.ExponentialHistogramData;
import io.opentelemetry.sdk.metrics.data.ExponentialHistogramPointData;
import io.opentelemetry.sdk.metrics.data.GaugeData;
import io.opentelemetry.sdk.metrics.data.MetricData;
import io.opentelemetry.sdk.metrics.data.MetricDataType;
import io.opentelemetry.sdk.metrics.data.SumData;
import io.opentelemetry.sdk.metrics.export.AggregationTemporalitySelector;
import io.opentelemetry.sdk.metrics.export.MetricProducer;
import io.opentelemetry.sdk.resources.Resource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Gives every row of every table to the OpenTelemetry SDK:
 *
 * <pre>
 * {@code SdkMeterProvider.builder().registerMetricProducer(new XStatsMetricProducer(exporter))}
 * </pre>
 *
 * <p>Counts and times are sums, a row with percentiles is an exponential histogram too, and the
 * rest are gauges. Making one switches all statistics on, unless {@code XSTATS_STATSMASK} is set or
 * the program's mask lets some through.
 */
public final class XStatsMetricProducer implements MetricProducer, AutoCloseable {
  private final AggregationTemporalitySelector temporalities;
  private @Nullable Feed feed;

  /** The last collection: its time, and by series the totals since their start. */
  private long lastTime = Clock.getDefault().now();

  private Map<Object, Totals> last = Map.of();

  /** Makes a producer of cumulative figures, which any number of readers may share. */
  public XStatsMetricProducer() {
    this(AggregationTemporalitySelector.alwaysCumulative());
  }

  /**
   * Makes a producer for one reader. The SDK converts nothing that a producer gives it, and does
   * not say which reader asks; so with deltas, a second reader would take some of the first's.
   *
   * @param temporalities usually the exporter
   */
  public XStatsMetricProducer(AggregationTemporalitySelector temporalities) {
    this.temporalities = temporalities;
    try {
      Feed started = new Feed();
      started.start();
      feed = started;
    } catch (LinkageError mismatch) {
      System.err.println(
          "XStats warning: no metrics are exported, as xstats-opentelemetry cannot link ("
              + mismatch
              + "); it needs xstats-runtime of its own release or a later one");
    }
  }

  @Override
  public synchronized Collection<MetricData> produce(Resource resource) {
    List<Metric> metrics = feed == null ? List.of() : feed.collect();
    long now = Clock.getDefault().now();
    Map<Object, Totals> totals = new HashMap<>();
    List<MetricData> produced =
        metrics.stream().map(metric -> convert(resource, metric, now, totals)).toList();
    last = totals;
    lastTime = now;
    return produced;
  }

  private MetricData convert(Resource resource, Metric metric, long now, Map<Object, Totals> next) {
    AggregationTemporality temporality =
        metric.isDistribution()
            ? temporalities.getAggregationTemporality(InstrumentType.HISTOGRAM)
            : metric.isCounter()
                ? temporalities.getAggregationTemporality(InstrumentType.OBSERVABLE_COUNTER)
                : AggregationTemporality.CUMULATIVE;
    List<DoublePointData> numbers = new ArrayList<>();
    List<ExponentialHistogramPointData> histograms = new ArrayList<>();
    for (Point point : metric.points()) {
      Totals before = last.get(point.series());
      Totals all = Totals.of(point, before == null ? lastTime : before.start());
      next.put(point.series(), all);
      Totals shown =
          before != null && temporality == AggregationTemporality.DELTA
              ? all.since(before, lastTime)
              : all;
      if (metric.isDistribution()) {
        histograms.add(histogram(point, shown, now));
      } else {
        numbers.add(
            DoublePointData.create(
                shown.start(), now, attributesOf(point), shown.sum(), List.of()));
      }
    }
    if (metric.isDistribution()) {
      return new ProducedMetric(
          resource,
          metric,
          MetricDataType.EXPONENTIAL_HISTOGRAM,
          ExponentialHistogramData.create(temporality, histograms));
    }
    return metric.isCounter()
        ? new ProducedMetric(
            resource,
            metric,
            MetricDataType.DOUBLE_SUM,
            SumData.createDoubleSumData(true, temporality, numbers))
        : new ProducedMetric(
            resource,
            metric,
            MetricDataType.DOUBLE_GAUGE,
            GaugeData.createDoubleGaugeData(numbers));
  }

  private static ExponentialHistogramPointData histogram(Point point, Totals shown, long now) {
    ExponentialHistogramBuckets positive = Totals.dense(point.scale(), shown.positive());
    ExponentialHistogramBuckets negative = Totals.dense(point.scale(), shown.negative());
    long zeros = shown.count() - positive.getTotalCount() - negative.getTotalCount();
    return ExponentialHistogramPointData.create(
        point.scale(),
        shown.sum(),
        zeros,
        false,
        0,
        false,
        0,
        positive,
        negative,
        shown.start(),
        now,
        attributesOf(point),
        List.of());
  }

  private static Attributes attributesOf(Point point) {
    AttributesBuilder attributes = Attributes.builder();
    point
        .labels()
        .forEach(
            (key, value) -> {
              if (!value.isEmpty()) {
                attributes.put(key, value);
              }
            });
    return attributes.build();
  }

  /**
   * Produces nothing from now on. If this switched statistics on, the last bridge to close switches
   * them off.
   */
  @Override
  public synchronized void close() {
    if (feed != null) {
      feed.stop();
      feed = null;
    }
  }
}
