package dev.xstats.task;

import dev.xstats.model.WorkerReading;
import org.jspecify.annotations.Nullable;

/** The slices that are open on one thread. It holds no task, and only its thread uses it. */
final class SliceStack {
  /** For each level that is timed, the number of the slice that was last opened at it. */
  private final int[] numbers = new int[WorkerReading.LEVELS];

  private int depth;

  /** The profiler that it is for. A virtual thread uses an empty stack again for any other. */
  long registryId;

  /** Its virtual thread's stack for another profiler. */
  @Nullable SliceStack next;

  /** The mark of a slice whose end was lost, or 0. The next slice to open closes it first. */
  long unclosed;

  SliceStack(long registryId) {
    this.registryId = registryId;
  }

  int depth() {
    return depth;
  }

  /** Opens a slice, and returns its mark: its number and its level. */
  long push() {
    if (depth < Integer.MAX_VALUE) {
      depth++;
    }
    return depth < numbers.length ? (long) ++numbers[depth] << Integer.SIZE | depth : depth;
  }

  static int levelOf(long mark) {
    return (int) mark;
  }

  /** False once the slice has been closed by the end of one round it. */
  boolean holds(long mark) {
    int level = levelOf(mark);
    return level <= depth
        && (level >= numbers.length || numbers[level] == (int) (mark >> Integer.SIZE));
  }

  /** Closes a slice and all inside it. */
  void popTo(long mark) {
    depth = levelOf(mark) - 1;
  }
}
