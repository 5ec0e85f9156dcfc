package dev.xstats.host;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import org.jspecify.annotations.Nullable;

/**
 * The one warning that some work has failed, with its first cause. It is made beforehand, since on
 * a full heap even a string literal cannot be had, and it waits until there is room to print it.
 */
public final class FailureWarning {
  /** Those that have failed and are not yet printed, linked through {@link #next}. */
  @GuardedBy("FailureWarning.class")
  private static @Nullable FailureWarning waiting;

  private final String work;
  private final String effect;

  @GuardedBy("FailureWarning.class")
  private @Nullable FailureWarning next;

  @GuardedBy("FailureWarning.class")
  private @Nullable Throwable cause;

  private volatile boolean hasFailed;

  /** Prepares the warning "{@code work} failed with CAUSE; {@code effect}". */
  public FailureWarning(String work, String effect) {
    this.work = work;
    this.effect = effect;
  }

  /** Warns now if that can be done, and else later. It throws nothing. */
  public void give(Throwable failure) {
    defer(failure);
    Warnings.giveDeferred();
  }

  /** Leaves the warning to a later {@link Warnings#giveDeferred}, as a probe should. */
  public void defer(Throwable failure) {
    if (!hasFailed) {
      synchronized (FailureWarning.class) {
        if (!hasFailed) {
          hasFailed = true;
          cause = failure;
          next = waiting;
          waiting = this;
        }
      }
    }
  }

  static synchronized boolean isAnyWaiting() {
    return waiting != null;
  }

  /** The text of a warning that is waiting, or null if there is none. */
  static synchronized @Nullable String take() {
    FailureWarning first = waiting;
    if (first == null || first.cause == null) {
      return null;
    }
    String text =
        first.work + " failed with " + Warnings.describe(first.cause) + "; " + first.effect;
    waiting = first.next;
    first.next = null;
    // Its stack trace could keep a class loader alive.
    first.cause = null;
    return text;
  }
}
