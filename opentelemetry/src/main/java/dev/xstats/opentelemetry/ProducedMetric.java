package dev.xstats.opentelemetry;

import dev.xstats.bridge.Metric;
import io.opentelemetry.sdk.common.InstrumentationScopeInfo;
import io.opentelemetry.sdk.metrics.data.Data;
import io.opentelemetry.sdk.metrics.data.MetricData;
import io.opentelemetry.sdk.metrics.data.MetricDataType;
import io.opentelemetry.sdk.resources.Resource;
import java.util.Map;

/**
 * A metric under OpenTelemetry's rules: the unit is no part of the name, and is written as in UCUM.
 */
record ProducedMetric(Resource getResource, Metric metric, MetricDataType getType, Data<?> getData)
    implements MetricData {
  private static final InstrumentationScopeInfo SCOPE =
      InstrumentationScopeInfo.create("dev.xstats");
  private static final int LONGEST_NAME = 255;
  private static final Map<String, String> UNITS =
      Map.of(
          "seconds",
          "s",
          "ms",
          "ms",
          "us",
          "us",
          "ns",
          "ns",
          "bytes",
          "By",
          "bits",
          "bit",
          "percent",
          "%",
          "bytes_per_s",
          "By/s",
          "bytes_per_second",
          "By/s");

  @Override
  public InstrumentationScopeInfo getInstrumentationScopeInfo() {
    return SCOPE;
  }

  @Override
  public String getName() {
    int length =
        metric.name().length() - (metric.unit().isEmpty() ? 0 : metric.unit().length() + 1);
    return metric.name().substring(0, Math.min(length, LONGEST_NAME));
  }

  @Override
  public String getDescription() {
    return metric.help();
  }

  @Override
  public String getUnit() {
    return metric.unit().isEmpty()
        ? ""
        : UNITS.getOrDefault(metric.unit(), "{" + metric.unit() + "}");
  }
}
