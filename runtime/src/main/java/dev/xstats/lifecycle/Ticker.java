package dev.xstats.lifecycle;

import java.time.Duration;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;

/** Runs a task once a period. After a stall it goes on from there; it does not catch up. */
final class Ticker implements Runnable {
  private final long periodNanos;
  private final LongSupplier clock;
  private final LongConsumer sleeper;
  private final Runnable task;
  private volatile boolean stopped;

  /** {@code sleeper} may return early. */
  Ticker(Duration period, LongSupplier clock, LongConsumer sleeper, Runnable task) {
    this.periodNanos = period.toNanos();
    this.clock = clock;
    this.sleeper = sleeper;
    this.task = task;
  }

  @Override
  public void run() {
    long due = clock.getAsLong() + periodNanos;
    while (!stopped) {
      long wait = due - clock.getAsLong();
      if (wait > 0) {
        sleeper.accept(wait);
      } else {
        task.run();
        long now = clock.getAsLong();
        due = now - due < periodNanos ? due + periodNanos : now + periodNanos;
      }
    }
  }

  /** Ends the loop when it next wakes. */
  void stop() {
    stopped = true;
  }
}
