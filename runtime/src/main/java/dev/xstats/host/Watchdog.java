package dev.xstats.host;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.function.LongSupplier;

/**
 * Tells work that is stuck from work that is slow. The threads that wait for the work check on it,
 * so the watchdog needs no thread of its own.
 */
public final class Watchdog {
  /** What a warning says of work that has stalled. */
  public static final String STALLED = "made no progress for 2 s";

  private static final long PATIENCE_NANOS = 2_000_000_000L;

  /** A longer gap between checks is a pause of the whole JVM, which must not pass for a stall. */
  private static final long LONGEST_GAP_NANOS = 2 * Clock.POLL_MILLIS * 1_000_000;

  @GuardedBy("this")
  private long lastProgress;

  @GuardedBy("this")
  private long lastCheck = Clock.nanos();

  @GuardedBy("this")
  private long lastAdvanced = Clock.advancedNanos();

  @GuardedBy("this")
  private long idleNanos;

  /**
   * Whether the work has stood still for 2 s. Call it every {@link Clock#POLL_MILLIS} or sooner.
   *
   * @param progress any number that changes whenever the work moves
   */
  public synchronized boolean hasStalled(long progress) {
    long now = Clock.nanos();
    long advanced = Clock.advancedNanos();
    long elapsed = Math.min(now - lastCheck, LONGEST_GAP_NANOS) + advanced - lastAdvanced;
    idleNanos = progress == lastProgress ? idleNanos + elapsed : 0;
    lastProgress = progress;
    lastCheck = now;
    lastAdvanced = advanced;
    return idleNanos >= PATIENCE_NANOS;
  }

  /** Waits for a thread to end for as long as it makes progress; false if it stalls first. */
  public static boolean await(Thread thread, LongSupplier progress) {
    Watchdog watchdog = new Watchdog();
    while (!Daemons.joinBriefly(thread)) {
      if (watchdog.hasStalled(progress.getAsLong())) {
        return false;
      }
    }
    return true;
  }
}
