package dev.xstats.benchmarks;

import io.micrometer.core.instrument.Counter;
import io.prometheus.metrics.core.datapoints.CounterDataPoint;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;

/** Four labelled counters in turn. The peers' children are looked up beforehand. */
@OperationsPerInvocation(4)
public class LabelledCount {
  private static final ServedStats.Instance CONNECTION = ServedStats.instance("eth0");
  private static final Four<Counter> MICROMETER = Four.of(Peers::micrometerChild);
  private static final Four<CounterDataPoint> PROMETHEUS = Four.of(Peers::prometheusChild);

  @Benchmark
  public void xstatsByEnum() {
    ServedStats.countRequest(Op.GET);
    ServedStats.countRequest(Op.PUT);
    ServedStats.countRequest(Op.SCAN);
    ServedStats.countRequest(Op.DELETE);
  }

  @Benchmark
  public void xstatsOnInstance() {
    CONNECTION.countCountA();
    CONNECTION.countCountB();
    CONNECTION.countCountC();
    CONNECTION.countCountD();
  }

  @Benchmark
  public void micrometer() {
    Count.incrementFour(MICROMETER);
  }

  @Benchmark
  public void prometheus() {
    Count.incFour(PROMETHEUS);
  }
}
