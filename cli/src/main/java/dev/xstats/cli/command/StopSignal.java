package dev.xstats.cli.command;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * Turns Ctrl-C or SIGTERM into a request to stop, and delays the JVM's exit until this is closed.
 */
final class StopSignal implements AutoCloseable {
  private final Duration exitLimit;
  private final CountDownLatch asked = new CountDownLatch(1);
  private final CountDownLatch closed = new CountDownLatch(1);
  private final Thread hook = new Thread(this::holdExit);

  StopSignal(Duration exitLimit) {
    this.exitLimit = exitLimit;
    Runtime.getRuntime().addShutdownHook(hook);
  }

  private void holdExit() {
    asked.countDown();
    await(closed, exitLimit.toNanos());
  }

  /** Sleeps for this long and returns false, or returns true as soon as a stop is requested. */
  boolean comesWithin(long nanos) {
    return await(asked, nanos);
  }

  /**
   * Waits for a latch. An interrupt is how a caller in the same JVM stops the command; it is not
   * kept, as it would close files.
   */
  private static boolean await(CountDownLatch latch, long nanos) {
    try {
      return latch.await(nanos, TimeUnit.NANOSECONDS);
    } catch (InterruptedException e) {
      return true;
    }
  }

  @Override
  public void close() {
    closed.countDown();
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException alreadyExiting) {
      // The hook is running, and has just been let go.
    }
  }
}
