package dev.xstats.task;

import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;

/** Stands before a pool's handler, which gets the program's own task. */
record RejectionInterceptor(RejectedExecutionHandler handler) implements RejectedExecutionHandler {
  /**
   * Puts an interceptor before the pool's handler. It shares a lock with {@link #replace}, whose
   * new handler it could otherwise overwrite with the old one.
   */
  static synchronized void install(ThreadPoolExecutor pool) {
    RejectedExecutionHandler handler = pool.getRejectedExecutionHandler();
    if (!(handler instanceof RejectionInterceptor)) {
      pool.setRejectedExecutionHandler(new RejectionInterceptor(handler));
    }
  }

  /** Sets the program's handler on a pool that {@link TaskVisibility#takesOurHandler}. */
  static synchronized void replace(ThreadPoolExecutor pool, RejectedExecutionHandler handler) {
    pool.setRejectedExecutionHandler(handler);
  }

  @Override
  public void rejectedExecution(Runnable task, ThreadPoolExecutor pool) {
    Class<?> policy = handler.getClass();
    // These two of the JDK's keep the task, and do nothing with it that a wrapper would spoil.
    if (policy == ThreadPoolExecutor.CallerRunsPolicy.class && !pool.isShutdown()) {
      task.run();
    } else if (policy == ThreadPoolExecutor.DiscardOldestPolicy.class && !pool.isShutdown()) {
      WatchedRunnable.cancelAll(pool.getQueue().poll());
      pool.execute(task);
    } else if (task instanceof WatchedFuture<?> future && !isTheJdks(policy)) {
      // The program's handler may queue or run the future, whose events then go on; or drop it.
      future.mayBeDropped();
      handler.rejectedExecution(future, pool);
    } else {
      handler.rejectedExecution(WatchedRunnable.handBack(task), pool);
    }
  }

  private static boolean isTheJdks(Class<?> policy) {
    return policy.getClassLoader() == null;
  }
}
