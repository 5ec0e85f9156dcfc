package dev.xstats.it.programs;

import dev.xstats.Trace;
import dev.xstats.annotations.CallerLine;
import dev.xstats.annotations.Counter;
import dev.xstats.annotations.Gauge;
import dev.xstats.annotations.IntVal;
import dev.xstats.annotations.Profiled;
import dev.xstats.annotations.TimeVal;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;

/** One woven probe of each kind. {@link FirstUse} loads a fresh copy for each trial. */
public final class FirstCalls implements IntUnaryOperator, Supplier<long[]> {
  static final int KINDS = 9;

  // Made beforehand, since what the program's own code allocates may fail as it always could.
  private final IllegalStateException failure = new IllegalStateException();
  private final String text = String.valueOf(KINDS);
  private final Object[] noArguments = {};

  /** Calls the probe of one kind, and returns its argument. */
  @Override
  public int applyAsInt(int kind) {
    return switch (kind) {
      case 0 -> counted(kind);
      case 1 -> timed(kind);
      case 2 -> inFlight(kind);
      case 3 -> result(kind);
      case 4 -> profiled(kind);
      case 5 -> explicit(kind);
      case 6 -> traced(kind);
      case 7 -> 2 * kind - blamesItsCaller(kind);
      default -> throwing(kind);
    };
  }

  @Counter
  private static int counted(int kind) {
    return kind;
  }

  @TimeVal
  private static int timed(int kind) {
    return kind;
  }

  @Gauge
  private static int inFlight(int kind) {
    return kind;
  }

  @IntVal
  private static int result(int kind) {
    return kind;
  }

  @Profiled
  private static int profiled(int kind) {
    return kind;
  }

  private static int explicit(int kind) {
    long start = FirstCallsStats.startTimed();
    FirstCallsStats.countCounted(2);
    FirstCallsStats.stopTimed(start);
    return kind;
  }

  private int traced(int kind) {
    Trace.message('G', text);
    FirstCallsStats.trace('G', text, noArguments);
    return kind;
  }

  @CallerLine
  private static int blamesItsCaller(int kind) {
    return kind;
  }

  private int throwing(int kind) {
    try {
      return fails();
    } catch (IllegalStateException e) {
      return kind;
    }
  }

  @TimeVal
  @Gauge(name = "FAILING")
  @Profiled
  private int fails() {
    throw failure;
  }

  /** The counts of the rows, and then the calls in flight. */
  @Override
  @Profiled(name = "reading")
  public long[] get() {
    return new long[] {
      FirstCallsStats.COUNTED.read().count(),
      FirstCallsStats.TIMED.read().count(),
      FirstCallsStats.RESULT.read().count(),
      FirstCallsStats.FAILS.read().count(),
      FirstCallsStats.IN_FLIGHT.read().current() + FirstCallsStats.FAILING.read().current()
    };
  }
}
