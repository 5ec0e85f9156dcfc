package dev.xstats.host;

import java.security.PrivilegedAction;
import java.time.Duration;

/** Makes XStats' own threads, and waits for them. */
public final class Daemons {
  /** From this release on a thread no longer remembers the classes on its maker's stack. */
  private static final int FIRST_WITHOUT_ACCESS_CONTEXT = 24;

  /** How long to wait for a thread that has been told to end. */
  public static final Duration END_LIMIT = Duration.ofMillis(100);

  private Daemons() {}

  /**
   * An unstarted daemon that inherits nothing from the thread that happens to make it, so it keeps
   * no class loader of the program alive. What its task throws becomes a warning, and never reaches
   * the program's handler of uncaught exceptions.
   */
  public static Thread create(String name, Runnable task) {
    FailureWarning failed = new FailureWarning("the thread " + name, "its work is left undone");
    Runnable guarded =
        () -> {
          try {
            task.run();
          } catch (Throwable failure) {
            failed.give(failure);
          }
        };
    Thread thread = withOwnPermissions(() -> detached(name, guarded));
    thread.setDaemon(true);
    return thread;
  }

  /**
   * Runs code as if nobody had called it: a security manager then asks only whether XStats may do
   * it, and a thread that it makes does not remember the callers' classes.
   */
  @SuppressWarnings("removal")
  public static <T> T withOwnPermissions(PrivilegedAction<T> action) {
    return Runtime.version().feature() < FIRST_WITHOUT_ACCESS_CONTEXT
        ? java.security.AccessController.doPrivileged(action)
        : action.run();
  }

  private static Thread detached(String name, Runnable task) {
    try {
      Thread thread = new Thread(rootGroup(), task, name, 0, false);
      thread.setContextClassLoader(Daemons.class.getClassLoader());
      return thread;
    } catch (SecurityException notAllowed) {
      return new Thread(null, task, name, 0, false);
    }
  }

  private static ThreadGroup rootGroup() {
    ThreadGroup group = Thread.currentThread().getThreadGroup();
    while (group.getParent() != null) {
      group = group.getParent();
    }
    return group;
  }

  /**
   * Runs a task that might never end, and waits for it no longer than {@code limit}.
   *
   * @return whether it ended
   */
  public static boolean runWithin(Duration limit, String name, Runnable task) {
    return join(startOrRun(name, task), limit);
  }

  /** Starts a task on a new daemon, or runs it here if the system has no more threads. */
  public static Thread startOrRun(String name, Runnable task) {
    Thread thread = create(name, task);
    try {
      thread.start();
    } catch (OutOfMemoryError noMoreThreads) {
      task.run();
    }
    return thread;
  }

  /**
   * Waits a while on a monitor that the caller holds, and leaves the thread's interrupt as it was.
   * Parking would be wrong here: it could use up an unpark that the program is relying on.
   */
  @SuppressWarnings("WaitNotInLoop") // The callers loop.
  public static void waitOn(Object monitor, long millis) {
    boolean interrupted = Thread.interrupted();
    try {
      monitor.wait(millis);
    } catch (InterruptedException e) {
      interrupted = true;
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** Waits for a thread to end, through interrupts, which are kept; false if time ran out. */
  public static boolean join(Thread thread, Duration limit) {
    long deadline = Clock.timeoutNanos() + limit.toNanos();
    while (!joinBriefly(thread)) {
      if (Clock.timeoutNanos() - deadline >= 0) {
        return false;
      }
    }
    return true;
  }

  /** Waits up to {@link Clock#POLL_MILLIS} for a thread to end, and says whether it has. */
  static boolean joinBriefly(Thread thread) {
    boolean interrupted = Thread.interrupted();
    try {
      thread.join(Clock.POLL_MILLIS);
    } catch (InterruptedException e) {
      interrupted = true;
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
    return !thread.isAlive();
  }
}
