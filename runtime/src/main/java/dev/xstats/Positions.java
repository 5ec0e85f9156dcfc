package dev.xstats;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.xstats.host.Failures;
import dev.xstats.host.Headroom;
import dev.xstats.host.Position;
import dev.xstats.host.ThreadRecords;
import dev.xstats.host.Warnings;
import org.jspecify.annotations.Nullable;

/**
 * Finds the current thread's {@link Position} for {@link SourceLine}. Positions are kept whatever
 * the masks say, since a freeze that was missed while off would be unbalanced for ever.
 */
final class Positions {
  /**
   * Whether the classes of a thread's record have been initialised. This class has no initialiser.
   */
  private static boolean isPrepared;

  @GuardedBy("Positions.class")
  private static boolean warnedOfUnfreeze;

  private Positions() {}

  /** This thread's position; null if there was no room to make it, which counts as a lost event. */
  static @Nullable Position own() {
    try {
      return isPrepared ? ThreadRecords.current().position : prepare();
    } catch (Throwable failure) {
      Failures.inProbe(failure);
      return null;
    }
  }

  private static @Nullable Position prepare() {
    if (!Headroom.isEnough()) {
      Failures.lost(null);
      return null;
    }
    Position position = ThreadRecords.current().position;
    isPrepared = true;
    return position;
  }

  /** Closes one freeze of this thread. */
  static void unfreeze() {
    Position position = own();
    if (position != null && position.freezes() > 0) {
      position.unfreezeTo(position.freezes() - 1);
    } else if (Failures.lostEvents() == 0 && Headroom.isEnough() && isFirstMisuse()) {
      Warnings.warn("SourceLine.unfreeze() was called more often than freeze(); it is ignored");
    }
  }

  private static synchronized boolean isFirstMisuse() {
    boolean isFirst = !warnedOfUnfreeze;
    warnedOfUnfreeze = true;
    return isFirst;
  }
}
