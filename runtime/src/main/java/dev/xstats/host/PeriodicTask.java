package dev.xstats.host;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;

/** Runs a task once a period. After a stall it goes on from there; it does not catch up. */
public final class PeriodicTask implements Runnable {
  private final long periodNanos;
  private final LongSupplier clock;
  private final LongConsumer sleeper;
  private final Runnable task;
  private final FailureWarning failed;
  private volatile boolean stopped;

  /** {@code sleeper} may return early. */
  PeriodicTask(
      Duration period,
      LongSupplier clock,
      LongConsumer sleeper,
      Runnable task,
      FailureWarning failed) {
    this.failed = failed;
    this.periodNanos = period.toNanos();
    this.clock = clock;
    this.sleeper = sleeper;
    this.task = task;
  }

  /**
   * Runs a task on a daemon with this name, and returns what ends that.
   *
   * @param work what a warning calls the task
   */
  public static Runnable start(String name, String work, Duration period, Runnable task) {
    // Links what the loop calls now: on a full heap it could not even sleep.
    LockSupport.parkNanos(0);
    FailureWarning failed = new FailureWarning(work, "the next period tries again");
    PeriodicTask periodic =
        new PeriodicTask(period, Clock::nanos, PeriodicTask::sleep, task, failed);
    Thread thread = Daemons.create(name, periodic);
    thread.start();
    return () -> {
      periodic.stop();
      LockSupport.unpark(thread);
      Daemons.join(thread, Daemons.END_LIMIT);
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
      try {
        long wait = due - clock.getAsLong();
        if (wait > 0) {
          sleeper.accept(wait);
        } else {
          runTask();
          long now = clock.getAsLong();
          due = now - due < periodNanos ? due + periodNanos : now + periodNanos;
        }
      } catch (Throwable failure) {

        failed.defer(failure);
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
