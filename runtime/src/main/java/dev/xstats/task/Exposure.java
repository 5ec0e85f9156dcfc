package dev.xstats.task;

import java.lang.reflect.Method;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.DelayQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/**
 * Where one of the JDK's pools shows tasks to the program's own code. That code may cast them, so
 * it must not meet a wrapper. Each member is the reason in words, or null if there is none.
 *
 * @param ofExecuted for tasks given to {@code execute}
 * @param ofSubmitted for tasks that get a future
 */
record Exposure(@Nullable String ofExecuted, @Nullable String ofSubmitted) {
  private static final Set<String> SUBMIT_METHODS = Set.of("submit", "newTaskFor");
  private static final Set<String> HANDLER_METHODS =
      Set.of("getRejectedExecutionHandler", "setRejectedExecutionHandler");

  static Exposure of(Executor executor) {
    if (executor instanceof WatchedPool watched) {
      return of(watched.bare());
    }
    if (executor instanceof ScheduledThreadPoolExecutor) {
      String decorates = overrides(executor, Set.of("decorateTask"));
      return new Exposure(decorates, decorates);
    }
    return new Exposure(
        executor instanceof ThreadPoolExecutor pool ? ofExecutedBy(pool) : null,
        executor instanceof AbstractExecutorService
            ? overrides(executor, Set.of("newTaskFor"))
            : null);
  }

  private static @Nullable String ofExecutedBy(ThreadPoolExecutor pool) {
    if (inspectsTasks(pool.getQueue())) {
      return "has a queue that shows tasks to the program's own code";
    }
    Set<String> hooks = new HashSet<>(HANDLER_METHODS);
    hooks.addAll(Set.of("beforeExecute", "afterExecute"));
    if (mayCompare(pool)) {
      // Futures of the pool's own making would be asked to compare themselves with wrappers.
      hooks.addAll(SUBMIT_METHODS);
    }
    return overrides(pool, hooks);
  }

  /** False if it is known that the executor never compares tasks. */
  static boolean mayCompare(Executor executor) {
    if (executor instanceof WatchedPool watched) {
      return mayCompare(watched.bare());
    }
    if (executor instanceof ThreadPoolExecutor pool) {
      return pool.getQueue() instanceof PriorityBlockingQueue<?>;
    }
    return !(executor instanceof ForkJoinPool);
  }

  /** Whether a handler of ours can be put before the pool's without running the program's code. */
  static boolean takesOurHandler(ThreadPoolExecutor pool) {
    return !(pool instanceof WatchedPool) && overrides(pool, HANDLER_METHODS) == null;
  }

  /**
   * Whether the pool's {@code submit} does no more than execute a {@code FutureTask}, and we see
   * each way in which that can leave the pool.
   */
  static boolean submitsPlainly(ThreadPoolExecutor pool) {
    return takesOurHandler(pool)
        && !inspectsTasks(pool.getQueue())
        && overrides(pool, SUBMIT_METHODS) == null;
  }

  /** Whether the queue runs the program's own code on its tasks, other than {@code compareTo}. */
  static boolean inspectsTasks(BlockingQueue<?> queue) {
    if (queue.getClass().getClassLoader() != null) {
      return !(queue instanceof WatchedQueue);
    }
    if (queue instanceof PriorityBlockingQueue<?> sorted) {
      Comparator<?> order = sorted.comparator();
      return order != null
          && order != Comparator.naturalOrder()
          && order != Comparator.reverseOrder();
    }
    return queue instanceof DelayQueue<?>;
  }

  private static @Nullable String overrides(Executor pool, Set<String> hooks) {
    try {
      for (Class<?> type = pool.getClass();
          type != null && type.getClassLoader() != null;
          type = type.getSuperclass()) {
        for (Method method : type.getDeclaredMethods()) {
          if (hooks.contains(method.getName())) {
            return "overrides " + method.getName();
          }
        }
      }
      return null;
    } catch (LinkageError | SecurityException e) {
      return "has methods that cannot be listed";
    }
  }
}
