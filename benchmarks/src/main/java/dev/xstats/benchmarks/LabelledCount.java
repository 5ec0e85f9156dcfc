package dev.xstats.benchmarks;

import io.micrometer.core.instrument.Counter;
import io.prometheus.metrics.core.datapoints.CounterDataPoint;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Four labelled counters in turn. The peers' children are looked up beforehand. */
@OperationsPerInvocation(4)
public class LabelledCount {
  private static final ServedStats.Instance CONNECTION = ServedStats.instance("eth0");
  private static final Four<Counter> MICROMETER = Four.of(Peers::micrometerChild);
  private static final Four<CounterDataPoint> PROMETHEUS = Four.of(Peers::prometheusChild);

  /** {@link Churn} for these rows. */
  @State(Scope.Benchmark)
  public static class Churned {
    @Setup
    public void startAndEndThreads() throws InterruptedException {
      Churn.churn(LabelledCount::countFourLabels, 4);
      Churn.churn(LabelledCount::countFourRows, 4);
    }
  }

  private static void countFourLabels() {
    ServedStats.countRequest(Op.GET);
    ServedStats.countRequest(Op.PUT);
    ServedStats.countRequest(Op.SCAN);
    ServedStats.countRequest(Op.DELETE);
  }

  private static void countFourRows() {
    CONNECTION.countCountA();
    CONNECTION.countCountB();
    CONNECTION.countCountC();
    CONNECTION.countCountD();
  }

  @Benchmark
  public void xstatsByEnum() {
    countFourLabels();
  }

  @Benchmark
  public void xstatsByEnumAfterChurn(Churned churned) {
    countFourLabels();
  }

  @Benchmark
  public void xstatsOnInstance() {
    countFourRows();
  }

  @Benchmark
  public void xstatsOnInstanceAfterChurn(Churned churned) {
    countFourRows();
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
