package dev.xstats.benchmarks;

import dev.xstats.prometheus.XStatsCollector;
import io.prometheus.metrics.core.metrics.Counter;
import io.prometheus.metrics.core.metrics.Gauge;
import io.prometheus.metrics.expositionformats.ExpositionFormatWriter;
import io.prometheus.metrics.expositionformats.ExpositionFormats;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.Label;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricMetadata;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;

/**
 * A scrape through the collector, or of the client's own metrics with the same series, for {@link
 * ScrapeOfRows}.
 */
public final class CollectedService implements Runnable {
  private final PrometheusRegistry registry = new PrometheusRegistry();
  private final ExpositionFormatWriter format =
      ExpositionFormats.init().getPrometheusTextFormatWriter();

  /** Records each row once, and if asked copies every series into a metric of the client. */
  public CollectedService(Runnable recordEveryRow, boolean isClientsOwn) {
    XStatsCollector collector = new XStatsCollector();
    recordEveryRow.run();
    if (isClientsOwn) {
      collector.collect().forEach(this::copy);
    } else {
      registry.register(collector);
    }
  }

  private void copy(MetricSnapshot metric) {
    MetricMetadata about = metric.getMetadata();
    Labels labels = metric.getDataPoints().get(0).getLabels();
    String[] keys = labels.stream().map(Label::getName).toArray(String[]::new);
    String[] values = labels.stream().map(Label::getValue).toArray(String[]::new);
    if (metric instanceof CounterSnapshot counter) {
      Counter.builder()
          .name(about.getName())
          .help(about.getHelp())
          .labelNames(keys)
          .register(registry)
          .labelValues(values)
          .inc(counter.getDataPoints().get(0).getValue());
    } else {
      Gauge.builder()
          .name(about.getName())
          .help(about.getHelp())
          .labelNames(keys)
          .register(registry)
          .labelValues(values)
          .set(((GaugeSnapshot) metric).getDataPoints().get(0).getValue());
    }
  }

  @Override
  public void run() {
    ByteArrayOutputStream page = new ByteArrayOutputStream();
    try {
      format.write(page, registry.scrape());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    if (!page.toString(StandardCharsets.UTF_8).contains("{row=\"R1\",table=\"Wide\"} 1.0\n")) {
      throw new IllegalStateException("A scrape lacks a count");
    }
  }
}
