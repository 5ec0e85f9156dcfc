package dev.xstats.task;

import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/**
 * What a {@code ThreadPoolExecutor} would have made of a submitted task, but it tells of its
 * cancellation, which is cheaper than to look out for it as an {@link Outcome} does.
 */
final class WatchedFuture<V> extends FutureTask<V> {
  private @Nullable WatchedTask task;

  WatchedFuture(WatchedCallable<V> task) {
    super(task);
    this.task = task;
    task.mayRace();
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
