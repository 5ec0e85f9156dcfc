package dev.xstats.task;

import java.lang.reflect.Method;
import java.util.Comparator;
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
  static Exposure of(Executor executor) {
    if (executor instanceof WatchedPool watched) {
      return of(watched.bare());
    }
    if (executor instanceof ScheduledThreadPoolExecutor) {
      String decorates = overrides(executor, Set.of("decorateTask"));
      return new Exposure(decorates, decorates);
    }
    String ofExecuted = null;
    if (executor instanceof ThreadPoolExecutor pool) {
      ofExecuted =
          inspectsTasks(pool.getQueue())
              ? "has a queue that orders tasks by the program's own code"
              : overrides(pool, Set.of("beforeExecute", "afterExecute"));
    }
    return new Exposure(
        ofExecuted,
        executor instanceof AbstractExecutorService
            ? overrides(executor, Set.of("newTaskFor"))
            : null);
  }

  /** False if it is known that the executor never compares tasks. */
  static boolean mayCompare(Executor executor) {
    if (executor instanceof WatchedPool watched) {
      return mayCompare(watched.bare());
    }
    if (executor instanceof ThreadPoolExecutor pool) {
      BlockingQueue<?> queue = pool.getQueue();
      return queue instanceof PriorityBlockingQueue<?> || queue.getClass().getClassLoader() != null;
    }
    return !(executor instanceof ForkJoinPool);
  }

  /** Whether the pool's {@code submit} does no more than execute a {@code FutureTask}. */
  static boolean submitsPlainly(ThreadPoolExecutor pool) {
    return !(pool instanceof WatchedPool)
        && overrides(pool, Set.of("submit", "newTaskFor")) == null;
  }

  private static boolean inspectsTasks(BlockingQueue<?> queue) {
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
