package dev.xstats.task;

import org.jspecify.annotations.Nullable;

/** What an executor runs in place of the program's task. */
class WatchedRunnable extends WatchedTask implements Runnable {
  /** Keeps its task's place in a priority queue. */
  @SuppressWarnings("ComparableType") // It meets whatever else is in the queue.
  static final class Ordered extends WatchedRunnable implements Comparable<Runnable> {
    Ordered(Recorder recorder, Runnable task) {
      super(recorder, task);
    }

    @Override
    @SuppressWarnings("unchecked") // The queue would have made the same call.
    public int compareTo(Runnable other) {
      return ((Comparable<Runnable>) unwrap(this)).compareTo(unwrap(other));
    }
  }

  final Runnable task;

  WatchedRunnable(Recorder recorder, Runnable task) {
    super(recorder);
    this.task = task;
  }

  /** The program's own task, from under the wrappers of any number of profilers. */
  static Runnable unwrap(Runnable queued) {
    return queued instanceof WatchedRunnable watched ? unwrap(watched.task) : queued;
  }

  /** Records that a task has left its executor without running, if it is a watched one. */
  static void cancelAll(@Nullable Runnable queued) {
    if (queued instanceof WatchedRunnable watched) {
      watched.cancel();
      cancelAll(watched.task);
    } else if (queued instanceof WatchedFuture<?> future) {
      future.abandon();
    }
  }

  /** Does {@link #cancelAll}, and returns the program's own task. */
  static Runnable handBack(Runnable queued) {
    cancelAll(queued);
    return unwrap(queued);
  }

  @Override
  public void run() {
    if (claim()) {
      runClaimed();
    } else {
      task.run();
    }
  }

  final void runClaimed() {
    long span = recorder.beginSpan();
    Slice slice = begin();
    try {
      task.run();
    } finally {
      end(slice);
      Recorder.endSpan(span);
    }
  }

  @Override
  public String toString() {
    return task.toString();
  }
}
