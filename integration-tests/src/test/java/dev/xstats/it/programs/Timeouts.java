package dev.xstats.it.programs;

import dev.xstats.host.Clock;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Spares a program the runtime's wait for code that will never return. */
final class Timeouts {
  private Timeouts() {}

  /**
   * Moves the runtime's timeouts on by 2 s. Only the code that is about to block calls this, so no
   * healthy thread is taken for stalled.
   */
  static void skipWait() {
    // A wait that has not yet begun would miss the move, and take its real time.
    LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(2 * Clock.POLL_MILLIS));
    Clock.advance(Duration.ofSeconds(2));
  }
}
