package dev.xstats.task;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Stands in for a future that was given to {@code execute}. A rejection handler may take it from
 * the bare pool's queue and cancel it, and whoever waits for the program's future must learn that.
 */
final class WatchedRunnableFuture<T> extends WatchedRunnable implements RunnableFuture<T> {
  private final RunnableFuture<T> own;

  WatchedRunnableFuture(Recorder recorder, RunnableFuture<T> own) {
    super(recorder, own);
    this.own = own;
    mayRace();
  }

  @Override
  public boolean cancel(boolean mayInterruptIfRunning) {
    boolean isCancelled = own.cancel(mayInterruptIfRunning);
    cancel();
    return isCancelled;
  }

  /** A pool's {@code purge} asks this, and drops the task without another word. */
  @Override
  public boolean isCancelled() {
    boolean isCancelled = own.isCancelled();
    if (isCancelled) {
      cancel();
    }
    return isCancelled;
  }

  @Override
  public boolean isDone() {
    return own.isDone();
  }

  @Override
  public T get() throws InterruptedException, ExecutionException {
    return own.get();
  }

  @Override
  public T get(long timeout, TimeUnit unit)
      throws InterruptedException, ExecutionException, TimeoutException {
    return own.get(timeout, unit);
  }
}
