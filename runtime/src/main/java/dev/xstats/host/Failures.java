package dev.xstats.host;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import org.jspecify.annotations.Nullable;

/**
 * The one policy for a failure in XStats' own code, such as a full heap.
 *
 * <ul>
 *   <li>Code that may initialise a class first checks the {@link Headroom}.
 *   <li>A probe catches everything and calls {@link #inProbe}, which counts the event as lost. It
 *       keeps no broken state, so the next probe tries afresh.
 *   <li>Any other work that nobody called for, such as a periodic report, has a {@link
 *       FailureWarning}, and is tried again when it is next due.
 *   <li>A call that is not a probe, such as a snapshot, throws as any method does.
 * </ul>
 *
 * <p>This class has no initialiser and allocates nothing until it warns.
 */
@SuppressWarnings("StaticAssignmentOfThrowable") // Describing it at once would need memory.
public final class Failures {
  private static volatile long lostEvents;

  /** The first cause that is known, until the warning is given. */
  @GuardedBy("Failures.class")
  private static @Nullable Throwable firstCause;

  @GuardedBy("Failures.class")
  private static boolean warned;

  private Failures() {}

  /**
   * Deals with what a probe caught before its event was recorded.
   *
   * @throws StackOverflowError if that is the cause: the caller then knows that nothing was
   *     recorded, as a method whose entry overflowed has not run. Any other cause is a lost event.
   */
  public static void inProbe(Throwable cause) {
    if (cause instanceof StackOverflowError overflow) {
      throw overflow;
    }
    lost(cause);
  }

  /** Counts an event that a probe could not record; a null cause is too little headroom. */
  public static synchronized void lost(@Nullable Throwable cause) {
    lostEvents = lostEvents + 1;
    if (firstCause == null && !warned) {
      firstCause = cause;
    }
  }

  /** Whether a failure is a shortage of heap or stack, so that a later try may succeed. */
  public static boolean isPassing(@Nullable Throwable failure) {
    return failure instanceof OutOfMemoryError
        || failure instanceof StackOverflowError
        // The JDK wraps them when it is generating a class.
        || (failure instanceof InternalError && isPassing(failure.getCause()));
  }

  /** How many events probes have failed to record since the start. */
  public static long lostEvents() {
    return lostEvents;
  }

  static synchronized boolean isWarningDue() {
    return !warned && lostEvents > 0;
  }

  /** The text of the one warning of lost events, if it is due. */
  static synchronized @Nullable String takeWarning() {
    if (!isWarningDue()) {
      return null;
    }
    String text =
        "probes lost events to "
            + (firstCause == null ? "a nearly full heap or stack" : Warnings.describe(firstCause))
            + "; reports count them, and recording goes on";
    firstCause = null;
    warned = true;
    return text;
  }
}
