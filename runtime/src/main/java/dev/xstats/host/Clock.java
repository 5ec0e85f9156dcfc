package dev.xstats.host;

import java.time.Duration;

/**
 * The runtime's one source of elapsed time. Measurements read {@link #nanos}, which the JIT inlines
 * to the bare reading. Timeouts read {@link #timeoutNanos}, which a test can move forward instead
 * of sleeping.
 */
public final class Clock {
  /** The longest that a wait with a timeout blocks before it reads the clock again. */
  public static final long POLL_MILLIS = 50;

  private static volatile long advanced;

  private Clock() {}

  /** Nanoseconds from an arbitrary origin; the reading never falls. */
  public static long nanos() {
    return System.nanoTime();
  }

  /** The time that deadlines go by: {@link #nanos}, plus all that {@link #advance} has added. */
  public static long timeoutNanos() {
    return nanos() + advanced;
  }

  /** For tests: brings every timeout that is running closer, and changes no measurement. */
  public static synchronized void advance(Duration by) {
    advanced = advanced + by.toNanos();
  }

  static long advancedNanos() {
    return advanced;
  }
}
