package dev.xstats.lifecycle;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.xstats.host.Daemons;
import dev.xstats.host.Warnings;
import java.util.ArrayList;
import java.util.List;

/** What an engine has left in the JVM, such as its exit hook, and must undo when it shuts down. */
final class Cleanups {

  @GuardedBy("this")
  private final List<Runnable> pending = new ArrayList<>();

  @GuardedBy("this")
  private boolean hooked;

  @GuardedBy("this")
  private boolean hasRun;

  /**
   * Adds the exit hook, unless there is one or the engine has shut down.
   *
   * @param ifTooLate runs instead if the JVM is exiting already
   */
  synchronized void addExitHook(Runnable atExit, Runnable ifTooLate) {
    if (hooked || hasRun) {
      return;
    }
    Thread hook = Daemons.create("xstats-exit", atExit);
    try {
      Runtime.getRuntime().addShutdownHook(hook);
      pending.add(() -> removeExitHook(hook));
    } catch (IllegalStateException alreadyExiting) {
      ifTooLate.run();
    } catch (SecurityException notAllowed) {
      Warnings.warn(
          "there is no exit hook (" + notAllowed + "); call XStats.shutdown() for the last report");
    }
    hooked = true;
  }

  private static void removeExitHook(Thread hook) {
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException alreadyExiting) {
      // The hook finds the report written.
    }
  }

  /** Has {@link #run} run {@code cleanup}, or runs it now if that is past. */
  void add(Runnable cleanup) {
    synchronized (this) {
      if (!hasRun) {
        pending.add(cleanup);
        return;
      }
    }
    cleanup.run();
  }

  /** Runs each cleanup once, outside the lock. */
  void run() {
    List<Runnable> due;
    synchronized (this) {
      hasRun = true;
      due = List.copyOf(pending);
      pending.clear();
    }
    due.forEach(Runnable::run);
  }
}
