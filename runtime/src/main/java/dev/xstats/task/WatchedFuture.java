package dev.xstats.task;

import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/**
 * What a {@code ThreadPoolExecutor} would have made of a submitted task, but it tells of its
 * cancellation, which is cheaper than to look out for it as a {@link PendingOutcome} does.
 */
final class WatchedFuture<V> extends FutureTask<V> {
  private @Nullable WatchedTask task;

  WatchedFuture(WatchedCallable<V> task) {
    super(task);
    this.task = task;
    task.mayRace();
  }

  /** Says that it is about to go to the program's code, which may let go of it unseen. */
  void mayBeDropped() {
    WatchedTask waiting = task;
    if (waiting != null) {
      waiting.mayBeDropped(this);
    }
  }

  /** Records that it has left its pool, unless it has begun. */
  void abandon() {
    WatchedTask waiting = task;
    if (waiting != null) {
      waiting.cancel();
    }
  }

  @Override
  protected void done() {
    if (isCancelled()) {
      abandon();
    }
    // A future that is done must not keep the program's task alive.
    task = null;
  }
}
