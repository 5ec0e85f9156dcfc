import dev.xstats.annotations.*;
import dev.xstats.micrometer.XStatsMetrics;
import dev.xstats.opentelemetry.XStatsMetricProducer;
import dev.xstats.prometheus.XStatsCollector;
import io.opentelemetry.sdk.common.CompletableResultCode;
import io.opentelemetry.sdk.metrics.*;
import io.opentelemetry.sdk.metrics.data.*;
import io.opentelemetry.sdk.metrics.export.*;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.util.Collection;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;

@StatsTable
enum Net {
  @IntVal PUT
}

class Printer implements MetricExporter {
  public AggregationTemporality getAggregationTemporality(InstrumentType type) { return AggregationTemporality.DELTA; }
  public CompletableResultCode flush() { return CompletableResultCode.ofSuccess(); }
  public CompletableResultCode shutdown() { return flush(); }
  public CompletableResultCode export(Collection<MetricData> metrics) {
    metrics.forEach(metric -> System.out.println("produced " + metric.getName()));
    return flush();
  }
}

class Main {
  //> XStatsCollector xstats

  public static void main(String[] args) {
    var registry = new SimpleMeterRegistry();
    //> new XStatsMetrics()
    NetStats.recordPut(8);
    System.out.println("puts " + registry.get("xstats.net.put.count").functionCounter().count());
    //= ^puts 1.0$

    System.out.println("collected " + new Main().xstats(new PrometheusRegistry()).collect().size());
    //= ^collected 3$

    var exporter = new Printer();
    //> SdkMeterProvider provider
    provider.close();
    //= ^produced xstats.net.put.count$
  }
}
