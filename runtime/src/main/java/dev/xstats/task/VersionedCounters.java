package dev.xstats.task;

import dev.xstats.host.Clock;
import dev.xstats.host.Handles;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Counters that one thread at a time writes, and that a reader copies without ever delaying it.
 *
 * <p>The version is odd during an update, so a copy made under one even version is whole. That
 * alone would let a busy writer starve the reader, and would read each set of counters at another
 * moment, so that a task could be seen to finish on one thread before it was created on another. So
 * the reader first announces a numbered <em>snapshot</em> in the profiler's {@link RecorderState}.
 * A writer that finds a snapshot saves its numbers before it changes any, and the reader takes that
 * copy if there is one. Whatever an event after the snapshot causes finds the snapshot too, so a
 * reading never holds an effect without its cause. The recorder's lock allows one snapshot at a
 * time.
 */
class VersionedCounters {
  private static final VarHandle VERSION =
      Handles.field(MethodHandles.lookup(), VersionedCounters.class, "version", int.class);

  /** A writer that a debugger holds in an update costs the reading part of that one event. */
  private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(2);

  private static final class Saved {
    final long snapshot;
    final long[] slots;

    Saved(long snapshot, long[] slots) {
      this.snapshot = snapshot;
      this.slots = slots;
    }
  }

  final long[] slots;
  private int version;
  private volatile @Nullable Saved saved;

  VersionedCounters(int size) {
    slots = new long[size];
  }

  /** Begins an update by the only thread that can be writing. */
  final void begin() {
    VERSION.setOpaque(this, version | 1);
    VarHandle.storeStoreFence();
  }

  /** Begins an update, unless another thread is in one. */
  final boolean tryBegin() {
    int even = (int) VERSION.getOpaque(this) & ~1;
    return VERSION.compareAndSet(this, even, even + 1);
  }

  final void end() {
    VERSION.setRelease(this, version + 1);
  }

  /**
   * Saves the numbers for a snapshot that is being taken, if any is. Call it before changing one.
   */
  final void saveForSnapshot(long snapshot) {
    if (snapshot != 0) {
      Saved last = saved;
      if (last == null || last.snapshot != snapshot) {
        save(snapshot);
      }
    }
  }

  private void save(long snapshot) {
    try {
      saved = new Saved(snapshot, slots.clone());
    } catch (OutOfMemoryError full) {
      // The snapshot then holds this event too, which is better than to lose it.
    }
  }

  /** A copy of the numbers as they were at the snapshot that has been announced. */
  final long[] copyAt(long snapshot) {
    long deadline = 0;
    for (int tries = 0; ; tries++) {
      int before = (int) VERSION.getAcquire(this);
      long[] copy = slots.clone();
      VarHandle.acquireFence();
      boolean isWhole = (before & 1) == 0 && before == (int) VERSION.getAcquire(this);
      Saved last = saved;
      if (last != null && last.snapshot == snapshot) {
        return last.slots.clone();
      }
      if (isWhole || (tries > 0 && Clock.timeoutNanos() - deadline > 0)) {
        return copy;
      }
      if (tries == 0) {
        deadline = Clock.timeoutNanos() + PATIENCE_NANOS;
      }
      yieldToWriter();
    }
  }

  @SuppressWarnings("ThreadPriorityCheck") // Parking could use up an unpark of the program's.
  static void yieldToWriter() {
    Thread.yield();
  }
}
