package dev.xstats.benchmarks;

import org.HdrHistogram.Recorder;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;

/**
 * Four histograms in turn, each given its own value so that the JIT cannot find one bucket for all.
 * Two digits are the fewest at which HdrHistogram is within 2%.
 */
@OperationsPerInvocation(4)
public class Percentiles {
  private static final int DIGITS = 2;
  private static final FourMeters<Recorder> ANY_RANGE = FourMeters.of(name -> new Recorder(DIGITS));
  private static final FourMeters<Recorder> FIXED_RANGE =
      FourMeters.of(name -> new Recorder(1L << 40, DIGITS));

  /** The next latency in nanoseconds, scattered up to a millisecond. */
  private static long nextLatency(PerThread thread) {
    return thread.nextValue() * 977;
  }

  @Benchmark
  public void xstats(PerThread thread) {
    long value = nextLatency(thread);
    ServedStats.recordLatencyA(value);
    ServedStats.recordLatencyB(value + 1);
    ServedStats.recordLatencyC(value + 2);
    ServedStats.recordLatencyD(value + 3);
  }

  /** HdrHistogram with no greatest value given beforehand, since XStats needs none. */
  @Benchmark
  public void hdrAnyRange(PerThread thread) {
    recordFour(ANY_RANGE, nextLatency(thread));
  }

  @Benchmark
  public void hdrFixedRange(PerThread thread) {
    recordFour(FIXED_RANGE, nextLatency(thread));
  }

  private static void recordFour(FourMeters<Recorder> recorders, long value) {
    recorders.a().recordValue(value);
    recorders.b().recordValue(value + 1);
    recorders.c().recordValue(value + 2);
    recorders.d().recordValue(value + 3);
  }
}
