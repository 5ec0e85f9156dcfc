package dev.xstats.benchmarks;

import dev.xstats.Trace;
import dev.xstats.annotations.CallerLine;
import dev.xstats.annotations.Counter;
import dev.xstats.annotations.IntVal;
import dev.xstats.annotations.TimeVal;
import java.util.Random;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.CompilerControl;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** A row on a method, beside the same probe in the method's body. {@code X} is masked off. */
@State(Scope.Thread)
public abstract class WovenOrByHand {
  private static final int CALLS_A_TURN = 1024;

  private final int[] data = new Random(1).ints(CALLS_A_TURN, 0, 4096).toArray();

  /** The nanoseconds that each variant took in an iteration, and how often each was called. */
  @AuxCounters(AuxCounters.Type.EVENTS)
  @State(Scope.Thread)
  public static class Laps {
    public long laps;
    public long baseByHand;
    public long woven;
  }

  abstract int byHand(int n);

  abstract int woven(int n);

  /**
   * Interleaves the two variants, since the machine's speed drifts by more than they could differ.
   */
  @Benchmark
  public long inTurn(Laps laps) {
    long start = System.nanoTime();
    long sum = callByHand();
    long middle = System.nanoTime();
    sum += callWoven();
    laps.woven += System.nanoTime() - middle;
    laps.baseByHand += middle - start;
    laps.laps += CALLS_A_TURN;
    return sum;
  }

  @CompilerControl(CompilerControl.Mode.DONT_INLINE)
  private long callByHand() {
    long sum = 0;
    for (int n : data) {
      sum += byHand(n);
    }
    return sum;
  }

  @CompilerControl(CompilerControl.Mode.DONT_INLINE)
  private long callWoven() {
    long sum = 0;
    for (int n : data) {
      sum += woven(n);
    }
    return sum;
  }

  /** A counter. */
  public static class WovenCount extends WovenOrByHand {
    @Override
    int byHand(int n) {
      ProbesStats.countCountA();
      return n * 31;
    }

    @Override
    @Counter
    int woven(int n) {
      return n * 31;
    }
  }

  /** A parameter's value. */
  public static class WovenValue extends WovenOrByHand {
    @Override
    int byHand(int n) {
      ProbesStats.recordValueA(n);
      return n * 31;
    }

    @Override
    int woven(@IntVal int n) {
      return n * 31;
    }
  }

  /** A timer. */
  public static class WovenTimer extends WovenOrByHand {
    @Override
    int byHand(int n) {
      long start = ProbesStats.startTime();
      try {
        return n * 31;
      } finally {
        ProbesStats.stopTime(start);
      }
    }

    @Override
    @TimeVal
    int woven(int n) {
      return n * 31;
    }
  }

  /** A timer with an outcome, beside a woven one without. */
  public static class WovenOutcome extends WovenOrByHand {
    @Override
    @TimeVal
    int byHand(int n) {
      return n * 31;
    }

    @Override
    @TimeVal(outcome = true)
    int woven(int n) {
      return n * 31;
    }
  }

  /** A counter, a value and a timer on one method, all masked off. */
  public static class WovenOff extends WovenOrByHand {
    @Override
    int byHand(int n) {
      ProbesStats.countMaskedCount();
      ProbesStats.recordMaskedValue(n);
      long start = ProbesStats.startMaskedTime();
      try {
        return n * 31;
      } finally {
        ProbesStats.stopMaskedTime(start);
      }
    }

    @Override
    @Counter(category = 'X')
    @TimeVal(category = 'X', name = "TIME")
    int woven(@IntVal(category = 'X') int n) {
      return n * 31;
    }
  }

  /** A call of a {@code @CallerLine} method, and a message, while nothing is traced. */
  public static class WovenCallsOff extends WovenOrByHand {
    @Override
    int byHand(int n) {
      return n * 31;
    }

    @Override
    int woven(int n) {
      Trace.printf('G', "%d of %s", n, this);
      return blamed(n);
    }

    @CallerLine
    private int blamed(int n) {
      return n * 31;
    }
  }
}
