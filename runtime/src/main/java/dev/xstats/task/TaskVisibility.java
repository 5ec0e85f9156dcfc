package dev.xstats.task;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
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
 * Where a subclass of one of the JDK's pools, or its queue, shows tasks to the program's own code.
 * That code may cast them, so it must not meet a wrapper. Each member is the reason in words, or
 * null if there is none.
 *
 * @param ofExecuted for tasks given to {@code execute}
 * @param ofSubmitted for tasks given to {@code submit}
 * @param ofInvoked for tasks given to {@code invokeAll} or {@code invokeAny}
 * @param ofScheduled for tasks given to {@code schedule}
 * @param ofPeriodic for tasks that are scheduled to repeat
 */
record TaskVisibility(
    @Nullable String ofExecuted,
    @Nullable String ofSubmitted,
    @Nullable String ofInvoked,
    @Nullable String ofScheduled,
    @Nullable String ofPeriodic) {
  private static final String DECORATE = "decorateTask";
  private static final String[] SUBMIT_METHODS = {"submit", "newTaskFor"};
  private static final String[] HANDLER_METHODS = {
    "getRejectedExecutionHandler", "setRejectedExecutionHandler"
  };

  static TaskVisibility of(Executor executor) {
    if (executor instanceof WatchedPool watched) {
      return watched.service().visibility;
    } else if (executor instanceof WatchedExecutor watched) {
      return watched.visibility;
    }
    // A scheduled pool passes the tasks of execute and submit to schedule.
    boolean schedulesAll = executor instanceof ScheduledThreadPoolExecutor;
    String scheduled = overrides(executor, "schedule", DECORATE);
    String executed = overrides(executor, "execute");
    if (executed == null && schedulesAll) {
      executed = scheduled;
    } else if (executed == null && executor instanceof ThreadPoolExecutor pool) {
      executed = ofQueuedBy(pool);
    }
    return new TaskVisibility(
        executed,
        schedulesAll
            ? overrides(executor, "submit", "schedule", DECORATE)
            : overrides(executor, SUBMIT_METHODS),
        overrides(executor, "invokeAll", "invokeAny", "newTaskFor", DECORATE),
        scheduled,
        overrides(executor, "scheduleAtFixedRate", "scheduleWithFixedDelay", DECORATE));
  }

  /** Why the program's code sees what a pool has in its queue, or null. */
  private static @Nullable String ofQueuedBy(ThreadPoolExecutor pool) {
    if (inspectsTasks(pool.getQueue())) {
      return "has a queue that shows tasks to the program's own code";
    }
    String reason = overrides(pool, "beforeExecute", "afterExecute", "remove", "shutdownNow");
    if (reason == null) {
      reason = overrides(pool, HANDLER_METHODS);
    }
    // Futures of the pool's own making would be asked to compare themselves with wrappers.
    return reason == null && mayCompare(pool) ? overrides(pool, SUBMIT_METHODS) : reason;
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

  /**
   * Says which of the named methods the program has overridden, or returns null if none. To
   * implement an abstract method is not to override it: every executor has some {@code execute}.
   */
  private static @Nullable String overrides(Executor pool, String... names) {
    try {
      List<Method> own = new ArrayList<>();
      for (Class<?> type = pool.getClass(); type != null; type = type.getSuperclass()) {
        boolean isTheJdks = type.getClassLoader() == null;
        if (isTheJdks ? own.isEmpty() : !inheritsFromAPool(type)) {
          return null;
        }
        for (Method method : type.getDeclaredMethods()) {
          if (!List.of(names).contains(method.getName())) {
            continue;
          }
          if (!isTheJdks) {
            own.add(method);
          } else if (own.stream().anyMatch(other -> haveOneSignature(method, other))) {
            return "overrides " + method.getName();
          }
        }
      }
      return null;
    } catch (LinkageError | SecurityException e) {
      return "has methods that cannot be listed";
    }
  }

  /** Every pool of the JDK's that can be extended is an {@code AbstractExecutorService}. */
  private static boolean inheritsFromAPool(Class<?> type) {
    return AbstractExecutorService.class.isAssignableFrom(type);
  }

  private static boolean haveOneSignature(Method a, Method b) {
    return a.getName().equals(b.getName())
        && Arrays.equals(a.getParameterTypes(), b.getParameterTypes());
  }
}
