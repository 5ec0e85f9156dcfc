package dev.xstats.task;

import dev.xstats.host.Clock;
import dev.xstats.host.Handles;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Numbers that one thread at a time writes, and that a reader copies without ever delaying it.
 *
 * <p>The version is odd during an update, so a copy made under one even version is whole. That
 * alone would let a busy writer starve the reader, and would read each sheet at another moment, so
 * that a task could be seen to finish on one thread before it was created on another. So the reader
 * first announces a <em>cut</em> in the profiler's {@link Phase}. A writer that finds a cut saves
 * its numbers before it changes any, and the reader takes that copy if there is one. Whatever an
 * event after the cut causes finds the cut too, so a reading never holds an effect without its
 * cause. Readers take turns, so there is one cut at a time.
 */
class Sheet {
  private static final VarHandle VERSION =
      Handles.field(MethodHandles.lookup(), Sheet.class, "version", int.class);

  /** A writer that a debugger holds in an update costs the reading part of that one event. */
  private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(2);

  private static final class Saved {
    final long cut;
    final long[] slots;

    Saved(long cut, long[] slots) {
      this.cut = cut;
      this.slots = slots;
    }
  }

  final long[] slots;
  private int version;
  private volatile @Nullable Saved saved;

  Sheet(int size) {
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

  /** Comes first in every update. */
  final void respect(long cut) {
    if (cut != 0) {
      Saved last = saved;
      if (last == null || last.cut != cut) {
        saved = new Saved(cut, slots.clone());
      }
    }
  }

  /** A copy of the numbers as they were at the cut that has been announced. */
  final long[] at(long cut) {
    long deadline = 0;
    for (int tries = 0; ; tries++) {
      int before = (int) VERSION.getAcquire(this);
      long[] copy = slots.clone();
      VarHandle.acquireFence();
      boolean isWhole = (before & 1) == 0 && before == (int) VERSION.getAcquire(this);
      Saved last = saved;
      if (last != null && last.cut == cut) {
        return last.slots.clone();
      }
      if (isWhole || (tries > 0 && Clock.nanos() - deadline > 0)) {
        return copy;
      }
      if (tries == 0) {
        deadline = Clock.nanos() + PATIENCE_NANOS;
      }
      letTheWriterRun();
    }
  }

  @SuppressWarnings("ThreadPriorityCheck") // Parking could use up an unpark of the program's.
  static void letTheWriterRun() {
    Thread.yield();
  }
}
