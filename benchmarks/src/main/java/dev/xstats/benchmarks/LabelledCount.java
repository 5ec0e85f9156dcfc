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
  private static final FourMeters<Counter> MICROMETER = FourMeters.of(Peers::micrometerChild);
  private static final FourMeters<CounterDataPoint> PROMETHEUS =
      FourMeters.of(Peers::prometheusChild);

  /** Lets threads that count the labelled rows come and go before the measurement. */
  @State(Scope.Benchmark)
  public static class Churned {
    @Setup
    public void startAndEndThreads() throws InterruptedException {
      ThreadChurn.churn(LabelledCount::countFourLabels, 4);
      ThreadChurn.churn(LabelledCount::countFourRows, 4);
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
