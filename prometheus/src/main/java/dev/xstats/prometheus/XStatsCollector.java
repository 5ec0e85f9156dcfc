package dev.xstats.prometheus;

import dev.xstats.bridge.Feed;
import dev.xstats.bridge.Metric;
import dev.xstats.bridge.Point;
import io.prometheus.metrics.model.registry.MultiCollector;
import io.prometheus.metrics.model.snapshots.ClassicHistogramBuckets;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Exemplars;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot.HistogramDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricMetadata;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import io.prometheus.metrics.model.snapshots.NativeHistogramBuckets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Shows every row of every table in a registry of Prometheus' Java client:
 *
 * <pre>{@code PrometheusRegistry.defaultRegistry.register(new XStatsCollector());}</pre>
 *
 * <p>A row with percentiles is a native histogram, and with edges a classic one too. Rows are read
 * at each scrape, so a probe costs what it did.
 */
public final class XStatsCollector implements MultiCollector, AutoCloseable {
  private @Nullable Feed feed;

  /** From the last scrape, since the client checks each name and label that it is given anew. */
  private Map<String, MetricMetadata> metadata = Map.of();

  private IdentityHashMap<Map<String, String>, Labels> labels = new IdentityHashMap<>();

  /**
   * Switches all statistics on, unless {@code XSTATS_STATSMASK} is set or the program's mask lets
   * some through.
   */
  public XStatsCollector() {
    try {
      Feed started = new Feed();
      started.start();
      feed = started;
    } catch (LinkageError mismatch) {
      System.err.println(
          "XStats warning: no metrics are exported, as xstats-prometheus cannot link ("
              + mismatch
              + "); it needs xstats-runtime of its own release or a later one");
    }
  }

  @Override
  public synchronized MetricSnapshots collect() {
    List<Metric> metrics = feed == null ? List.of() : feed.collect();
    Map<String, MetricMetadata> usedMetadata = new HashMap<>(2 * metrics.size());
    IdentityHashMap<Map<String, String>, Labels> usedLabels = new IdentityHashMap<>(labels.size());
    List<MetricSnapshot> snapshots = new ArrayList<>();
    for (Metric metric : metrics) {
      MetricMetadata about = metadata.get(metric.name());
      about =
          about != null
              ? about
              : new MetricMetadata(metric.name().replace('.', '_'), metric.help());
      usedMetadata.put(metric.name(), about);
      if (metric.isDistribution()) {
        snapshots.add(
            new HistogramSnapshot(about, points(metric, usedLabels, XStatsCollector::histogram)));
      } else if (metric.isCounter()) {
        snapshots.add(
            new CounterSnapshot(
                about,
                points(
                    metric,
                    usedLabels,
                    (point, its) -> new CounterDataPointSnapshot(point.value(), its, null, 0))));
      } else {
        snapshots.add(
            new GaugeSnapshot(
                about,
                points(
                    metric,
                    usedLabels,
                    (point, its) -> new GaugeDataPointSnapshot(point.value(), its, null))));
      }
    }
    metadata = usedMetadata;
    labels = usedLabels;
    return new MetricSnapshots(snapshots);
  }

  private <T> List<T> points(
      Metric metric,
      IdentityHashMap<Map<String, String>, Labels> used,
      BiFunction<Point, Labels, T> convert) {
    List<T> points = new ArrayList<>(metric.points().size());
    for (Point point : metric.points()) {
      Map<String, String> given = point.labels();
      Labels its = labels.get(given);
      its = its != null ? its : Labels.of(List.copyOf(given.keySet()), List.copyOf(given.values()));
      used.put(given, its);
      points.add(convert.apply(point, its));
    }
    return points;
  }

  private static HistogramDataPointSnapshot histogram(Point point, Labels labels) {
    long[] counts = point.cumulativeCounts();
    long zeros = counts[counts.length - 1];
    double[] edges = Arrays.copyOf(point.edges(), counts.length);
    edges[counts.length - 1] = Double.POSITIVE_INFINITY;
    for (int edge = counts.length - 1; edge > 0; edge--) {
      counts[edge] -= counts[edge - 1];
    }
    NativeHistogramBuckets[] bySign = new NativeHistogramBuckets[2];
    for (int side = 0; side < 2; side++) {
      NativeHistogramBuckets.Builder buckets = NativeHistogramBuckets.builder();
      for (Map.Entry<Integer, Long> bucket :
          point.exponentialCounts(side == 0 ? 1 : -1).entrySet()) {
        // Prometheus numbers a bucket by its upper bound.
        buckets.bucket(bucket.getKey() + 1, bucket.getValue());
        zeros -= bucket.getValue();
      }
      bySign[side] = buckets.build();
    }
    return new HistogramDataPointSnapshot(
        counts.length == 1
            ? ClassicHistogramBuckets.EMPTY
            : ClassicHistogramBuckets.of(edges, counts),
        point.scale(),
        zeros,
        0,
        bySign[0],
        bySign[1],
        point.value(),
        labels,
        Exemplars.EMPTY,
        0);
  }

  /**
   * Collects nothing from now on. If this switched statistics on, the last bridge to close switches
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
