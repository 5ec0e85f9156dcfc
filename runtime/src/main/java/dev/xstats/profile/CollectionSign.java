package dev.xstats.profile;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.xstats.host.Gate;
import java.lang.ref.WeakReference;

/**
 * Tells the first probe after a garbage collection that there has been one. The collection has
 * stopped the tick's thread too, so a call that was open in it could otherwise end before the next
 * tick, and pass for a fast one. The sign is a weak reference that the collector clears. It costs
 * probes a little, so it is read only while slow calls are watched for.
 */
public final class CollectionSign {
  private static final Gate IS_WATCHED = new Gate();
  private static final WeakReference<Object> LOWERED = new WeakReference<>(IS_WATCHED);

  private static volatile WeakReference<Object> sign = LOWERED;

  @GuardedBy("CollectionSign.class")
  private static int watchers;

  private CollectionSign() {}

  /** Has probes read the sign, until the result is run once. */
  public static Runnable watch() {
    Runnable end = () -> addWatchers(-1);
    addWatchers(1);
    return end;
  }

  private static synchronized void addWatchers(int count) {
    IS_WATCHED.set(watchers + count > 0);
    watchers += count;
  }

  static boolean isWatched() {
    return IS_WATCHED.mayBeOpen();
  }

  static boolean isShown() {
    return isWatched() && sign.get() == null;
  }

  /** Says that the collection has been accounted for. No other is shown until {@link #arm}. */
  static void lower() {
    sign = LOWERED;
  }

  @SuppressWarnings("ReferenceEquality")
  static boolean isLowered() {
    return sign == LOWERED;
  }

  /** Prepares for the next collection; false if the heap is full. */
  static boolean arm() {
    try {
      if (isWatched()) {
        sign = new WeakReference<>(new Object());
      }
      return true;
    } catch (OutOfMemoryError full) {
      return false;
    }
  }
}
