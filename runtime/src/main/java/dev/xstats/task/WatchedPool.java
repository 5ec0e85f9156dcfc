package dev.xstats.task;

import java.util.Collection;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * A watched {@link ThreadPoolExecutor}, which is one too, so that {@code remove} and {@code
 * getQueue} can deal in the program's own tasks. It inherits no behaviour and has no threads.
 */
final class WatchedPool extends ThreadPoolExecutor {
  private static final Runnable NOT_QUEUED = new FutureTask<>(() -> null);

  private final Recorder recorder;
  private final WatchedService service;
  private final ThreadPoolExecutor pool;
  private final BlockingQueue<Runnable> queue;
  private final boolean takesOurHandler;
  private final boolean submitsPlainly;
  private final boolean mayCompare;

  WatchedPool(WatchedService service, ThreadPoolExecutor pool) {
    super(0, 1, 0, TimeUnit.SECONDS, pool.getQueue());
    recorder = service.recorder;
    this.service = service;
    this.pool = pool;
    mayCompare = TaskVisibility.mayCompare(pool);
    takesOurHandler = TaskVisibility.takesOurHandler(pool);
    submitsPlainly = TaskVisibility.submitsPlainly(pool);
    // Such a queue holds no wrappers, and the program may cast it.
    queue =
        TaskVisibility.inspectsTasks(pool.getQueue())
            ? pool.getQueue()
            : new WatchedQueue(service, pool.getQueue());
  }

  WatchedService service() {
    return service;
  }

  ThreadPoolExecutor bare() {
    return pool;
  }

  @Override
  public void execute(Runnable task) {
    if (!recorder.isRunning() && (!mayCompare || service.ignores(task))) {
      pool.execute(task);
    } else {
      service.executeWatched(task);
    }
  }

  @Override
  public RejectedExecutionHandler getRejectedExecutionHandler() {
    RejectedExecutionHandler handler = pool.getRejectedExecutionHandler();
    return handler instanceof RejectionInterceptor ours ? ours.handler() : handler;
  }

  @Override
  public BlockingQueue<Runnable> getQueue() {
    return queue;
  }

  @Override
  public boolean remove(Runnable task) {
    if (service.visibility.ofExecuted() != null) {
      // The queue holds no wrappers, and the pool's method may be the program's.
      boolean isRemoved = pool.remove(task);
      if (isRemoved) {
        WatchedRunnable.cancelAll(task);
      }
      return isRemoved;
    }
    boolean wasWatched = queue.remove(task);
    // The pool's own method also lets a pool that is shut down and now empty terminate.
    return pool.remove(wasWatched ? NOT_QUEUED : task) || wasWatched;
  }

  @Override
  public void purge() {
    // The pool takes out bare futures in one pass, where we would search for each.
    pool.purge();
    if (queue instanceof WatchedQueue
        && queue.removeIf(task -> task instanceof Future<?> future && future.isCancelled())) {
      // A pool that is shut down may now terminate.
      pool.purge();
    }
  }

  /** See {@link WatchedService#close}. */
  public void close() throws Exception {
    service.close();
  }

  @Override
  public <T> Future<T> submit(Callable<T> task) {
    if (!recorder.isRunning()) {
      return pool.submit(task);
    }
    return submitsPlainly && task != null ? service.submitInOwnFuture(task) : service.submit(task);
  }

  @Override
  public <T> Future<T> submit(Runnable task, T result) {
    if (!recorder.isRunning()) {
      return pool.submit(task, result);
    }
    return submitsPlainly
        ? service.submitInOwnFuture(Executors.callable(task, result))
        : service.submit(task, result);
  }

  @Override
  public Future<?> submit(Runnable task) {
    if (!recorder.isRunning()) {
      return pool.submit(task);
    }
    return submitsPlainly
        ? service.submitInOwnFuture(Executors.callable(task))
        : service.submit(task);
  }

  @Override
  public List<Runnable> shutdownNow() {
    return service.shutdownNow();
  }

  @Override
  public <T> List<Future<T>> invokeAll(Collection<? extends Callable<T>> tasks)
      throws InterruptedException {
    return service.invokeAll(tasks);
  }

  @Override
  public <T> List<Future<T>> invokeAll(
      Collection<? extends Callable<T>> tasks, long timeout, TimeUnit unit)
      throws InterruptedException {
    return service.invokeAll(tasks, timeout, unit);
  }

  @Override
  public <T> T invokeAny(Collection<? extends Callable<T>> tasks)
      throws InterruptedException, ExecutionException {
    return service.invokeAny(tasks);
  }

  @Override
  public <T> T invokeAny(Collection<? extends Callable<T>> tasks, long timeout, TimeUnit unit)
      throws InterruptedException, ExecutionException, TimeoutException {
    return service.invokeAny(tasks, timeout, unit);
  }

  @Override
  public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
    return pool.awaitTermination(timeout, unit);
  }

  @Override
  public void shutdown() {
    pool.shutdown();
  }

  @Override
  public boolean isShutdown() {
    return pool.isShutdown();
  }

  @Override
  public boolean isTerminating() {
    return pool.isTerminating();
  }

  @Override
  public boolean isTerminated() {
    return pool.isTerminated();
  }

  @Override
  public void setRejectedExecutionHandler(RejectedExecutionHandler handler) {
    if (takesOurHandler) {
      RejectionInterceptor.replace(pool, handler);
    } else {
      pool.setRejectedExecutionHandler(handler);
    }
  }

  @Override
  public void setThreadFactory(ThreadFactory factory) {
    pool.setThreadFactory(factory);
  }

  @Override
  public ThreadFactory getThreadFactory() {
    return pool.getThreadFactory();
  }

  @Override
  public void setCorePoolSize(int size) {
    pool.setCorePoolSize(size);
  }

  @Override
  public int getCorePoolSize() {
    return pool.getCorePoolSize();
  }

  @Override
  public void setMaximumPoolSize(int size) {
    pool.setMaximumPoolSize(size);
  }

  @Override
  public int getMaximumPoolSize() {
    return pool.getMaximumPoolSize();
  }

  @Override
  public boolean prestartCoreThread() {
    return pool.prestartCoreThread();
  }

  @Override
  public int prestartAllCoreThreads() {
    return pool.prestartAllCoreThreads();
  }

  @Override
  public boolean allowsCoreThreadTimeOut() {
    return pool.allowsCoreThreadTimeOut();
  }

  @Override
  public void allowCoreThreadTimeOut(boolean allowed) {
    pool.allowCoreThreadTimeOut(allowed);
  }

  @Override
  public void setKeepAliveTime(long time, TimeUnit unit) {
    pool.setKeepAliveTime(time, unit);
  }

  @Override
  public long getKeepAliveTime(TimeUnit unit) {
    return pool.getKeepAliveTime(unit);
  }

  @Override
  public int getPoolSize() {
    return pool.getPoolSize();
  }

  @Override
  public int getActiveCount() {
    return pool.getActiveCount();
  }

  @Override
  public int getLargestPoolSize() {
    return pool.getLargestPoolSize();
  }

  @Override
  public long getTaskCount() {
    return pool.getTaskCount();
  }

  @Override
  public long getCompletedTaskCount() {
    return pool.getCompletedTaskCount();
  }

  @Override
  public String toString() {
    return pool.toString();
  }
}
