package dev.xstats.benchmarks;

import com.codahale.metrics.Histogram;
import com.codahale.metrics.MetricRegistry;
import io.micrometer.core.instrument.DistributionSummary;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.prometheus.metrics.core.datapoints.CounterDataPoint;
import io.prometheus.metrics.core.metrics.Summary;

/** Makes the peers' meters in their cheapest form: looked up beforehand, with no exemplars. */
final class Peers {
  private static final MeterRegistry MICROMETER = new SimpleMeterRegistry();
  private static final MetricRegistry DROPWIZARD = new MetricRegistry();

  private Peers() {}

  static io.micrometer.core.instrument.Counter micrometerCounter(String name) {
    return MICROMETER.counter("count." + name);
  }

  static io.micrometer.core.instrument.Counter micrometerChild(String label) {
    return MICROMETER.counter("request", "op", label);
  }

  static DistributionSummary micrometerSummary(String name) {
    return MICROMETER.summary("value." + name);
  }

  static Timer micrometerTimer() {
    return MICROMETER.timer("time");
  }

  static io.prometheus.metrics.core.metrics.Counter prometheusCounter(String name) {
    return io.prometheus.metrics.core.metrics.Counter.builder()
        .name(name)
        .withoutExemplars()
        .build();
  }

  static CounterDataPoint prometheusChild(String label) {
    return io.prometheus.metrics.core.metrics.Counter.builder()
        .name("request")
        .labelNames("op")
        .withoutExemplars()
        .build()
        .labelValues(label);
  }

  static Summary prometheusSummary(String name) {
    return Summary.builder().name(name).withoutExemplars().build();
  }

  static com.codahale.metrics.Counter dropwizardCounter(String name) {
    return DROPWIZARD.counter("count." + name);
  }

  static Histogram dropwizardHistogram(String name) {
    return DROPWIZARD.histogram("value." + name);
  }

  static com.codahale.metrics.Timer dropwizardTimer() {
    return DROPWIZARD.timer("time");
  }
}
