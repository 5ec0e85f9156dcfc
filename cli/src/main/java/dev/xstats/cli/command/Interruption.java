package dev.xstats.cli.command;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Turns Ctrl-C or SIGTERM into a request to leave, and holds the exit back until the close. */
final class Interruption implements AutoCloseable {
  private static final Duration EXIT_LIMIT = Duration.ofSeconds(10);

  private final CountDownLatch asked = new CountDownLatch(1);
  private final CountDownLatch closed = new CountDownLatch(1);
  private final Thread hook = new Thread(this::holdExit);

  Interruption() {
    Runtime.getRuntime().addShutdownHook(hook);
  }

  private void holdExit() {
    asked.countDown();
    await(closed, EXIT_LIMIT.toNanos());
  }

  /** Sleeps; true, and sooner, if it is time to leave. */
  boolean comesWithin(long nanos) {
    return await(asked, nanos);
  }

  /** A caller in the same JVM leaves by an interrupt; it is not kept, as it would close files. */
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
