package dev.xstats.benchmarks;

import io.micrometer.core.instrument.Timer;
import io.prometheus.metrics.core.metrics.Summary;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.CompilerControl;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** Starting and stopping a timer. */
public class Timing {
  private static final int CALLS_A_TURN = 500;

  private static final Timer MICROMETER = Peers.micrometerTimer();
  private static final Summary PROMETHEUS = Peers.prometheusSummary("time");
  private static final com.codahale.metrics.Timer DROPWIZARD = Peers.dropwizardTimer();

  /** The nanoseconds that each variant took in an iteration, and how many calls each made. */
  @AuxCounters(AuxCounters.Type.EVENTS)
  @State(Scope.Thread)
  public static class Laps {
    public long laps;
    public long baseOfTwoClockReads;
    public long xstats;
  }

  /** Interleaves the two variants, since the machine's speed drifts by more than they differ. */
  @Benchmark
  @OperationsPerInvocation(CALLS_A_TURN)
  public void xstatsInTurn(Laps laps, PerThread thread) {
    long start = System.nanoTime();
    clockReads(thread);
    long between = System.nanoTime();
    timers();
    laps.xstats += System.nanoTime() - between;
    laps.baseOfTwoClockReads += between - start;
    laps.laps += CALLS_A_TURN;
  }

  @CompilerControl(CompilerControl.Mode.DONT_INLINE)
  private static void clockReads(PerThread thread) {
    for (int i = 0; i < CALLS_A_TURN; i++) {
      long start = System.nanoTime();
      thread.plain += System.nanoTime() - start;
    }
  }

  @CompilerControl(CompilerControl.Mode.DONT_INLINE)
  private static void timers() {
    for (int i = 0; i < CALLS_A_TURN; i++) {
      ProbesStats.stopTime(ProbesStats.startTime());
    }
  }

  @Benchmark
  public void micrometer() {
    timeWithMicrometer();
  }

  static void timeWithMicrometer() {
    long start = System.nanoTime();
    MICROMETER.record(System.nanoTime() - start, TimeUnit.NANOSECONDS);
  }

  @Benchmark
  public double prometheus() {
    return PROMETHEUS.startTimer().observeDuration();
  }

  @Benchmark
  public long dropwizard() {
    return DROPWIZARD.time().stop();
  }
}
