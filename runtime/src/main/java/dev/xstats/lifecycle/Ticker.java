package dev.xstats.lifecycle;

import dev.xstats.host.Clock;
import dev.xstats.host.Daemons;
import dev.xstats.host.FailureWarning;
import dev.xstats.host.Headroom;
import dev.xstats.host.Warnings;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;

/** Runs a task once a period. After a stall it goes on from there; it does not catch up. */
final class Ticker implements Runnable {
  private final long periodNanos;
  private final LongSupplier clock;
  private final LongConsumer sleeper;
  private final Runnable task;
  private final FailureWarning failed =
      new FailureWarning("a periodic report", "the next period tries again");
  private volatile boolean stopped;

  /** {@code sleeper} may return early. */
  Ticker(Duration period, LongSupplier clock, LongConsumer sleeper, Runnable task) {
    this.periodNanos = period.toNanos();
    this.clock = clock;
    this.sleeper = sleeper;
    this.task = task;
  }

  /** Ticks on a daemon, and returns what ends that and waits {@code endLimit} for the thread. */
  static Runnable start(Duration period, Runnable task, Duration endLimit) {
    Ticker ticker = new Ticker(period, Clock::nanos, Ticker::sleep, task);
    Thread thread = Daemons.create("xstats-period", ticker);
    thread.start();
    return () -> {
      ticker.stop();
      LockSupport.unpark(thread);
      Daemons.join(thread, endLimit);
    };
  }

  private static void sleep(long nanos) {
    // An interrupt left set would turn every later sleep into a spin.
    Thread.interrupted();
    LockSupport.parkNanos(nanos);
  }

  @Override
  public void run() {
    long due = clock.getAsLong() + periodNanos;
    while (!stopped) {
      long wait = due - clock.getAsLong();
      if (wait > 0) {
        sleeper.accept(wait);
      } else {
        runTask();
        long now = clock.getAsLong();
        due = now - due < periodNanos ? due + periodNanos : now + periodNanos;
      }
    }
  }

  private void runTask() {
    try {
      Headroom.require();
      task.run();
      Warnings.giveDeferred();
    } catch (Throwable failure) {
      failed.give(failure);
    }
  }

  /** Ends the loop when it next wakes. */
  void stop() {
    stopped = true;
  }
}
