package dev.xstats.task;

import dev.xstats.host.Failures;
import dev.xstats.host.Headroom;
import dev.xstats.host.Warnings;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Passes each task on in a wrapper that records its events. A task that no wrapper can stand in for
 * is passed on as it is, and counted as unobserved.
 */
class WatchedExecutor implements Executor {
  final Recorder recorder;
  final TaskVisibility visibility;
  private final Executor executor;
  private final boolean isForkJoin;
  private final boolean mayCompare;
  private final AtomicBoolean hasWarned = new AtomicBoolean();

  /** The executor, if it is a pool that takes a {@link RejectionInterceptor}. */
  private final @Nullable ThreadPoolExecutor intercepted;

  WatchedExecutor(Recorder recorder, Executor executor) {
    this.recorder = recorder;
    this.executor = executor;
    visibility = TaskVisibility.of(executor);
    mayCompare = TaskVisibility.mayCompare(executor);
    isForkJoin = executor instanceof ForkJoinPool;
    intercepted =
        executor instanceof ThreadPoolExecutor pool
                && !(pool instanceof ScheduledExecutorService)
                && TaskVisibility.takesOurHandler(pool)
            ? pool
            : null;
  }

  static Executor of(Recorder recorder, Executor executor) {
    Executor inner = executor instanceof WatchedPool pool ? pool.service() : executor;
    if (inner instanceof WatchedExecutor watched && watched.recorder == recorder) {
      return executor;
    }
    if (executor instanceof ScheduledExecutorService scheduler) {
      return new WatchedScheduler(recorder, scheduler);
    }
    if (executor instanceof ThreadPoolExecutor pool) {
      return new WatchedPool(new WatchedService(recorder, pool), pool);
    }
    if (executor instanceof ExecutorService service) {
      return WatchedSingleThread.fits(service)
          ? new WatchedSingleThread(recorder, service)
          : new WatchedService(recorder, service);
    }
    return new WatchedExecutor(recorder, executor);
  }

  @Override
  public void execute(Runnable task) {
    if (ignores(task)) {
      executor.execute(task);
    } else {
      executeWatched(task);
    }
  }

  /**
   * Whether a task can skip us, as the profiler is stopped. One that is comparable cannot: it might
   * be asked to compare itself with a wrapper.
   */
  final boolean ignores(Runnable task) {
    return !recorder.isRunning() && !isCompared(task);
  }

  private boolean isCompared(Runnable task) {
    return mayCompare && task instanceof Comparable<?>;
  }

  final void executeWatched(Runnable task) {
    Runnable queued = forQueue(task);
    try {
      executor.execute(queued);
    } catch (Throwable refusedOrRunHere) {
      if (queued != task) {
        ((WatchedTask) queued).cancel();
      }
      throw refusedOrRunHere;
    }
  }

  /** Records the creation of a task that gets no future, and returns what is to be queued. */
  final Runnable forQueue(Runnable task) {
    if (ignores(task) || passesUnseen(task, visibility.ofExecuted())) {
      return task;
    }
    WatchedRunnable watched;
    try {
      prepareForWrappers();
      watched = wrap(task);
    } catch (Throwable failure) {
      if (isCompared(task)) {
        // Passed on bare, it would be asked to compare itself with wrappers.
        throw failure;
      }
      Failures.lost(failure);
      return task;
    }
    watched.create(0);
    return watched;
  }

  /**
   * Keeps wrappers from a pool's rejection handler. It is done for each task, since the program may
   * set a handler on the bare pool.
   */
  final void prepareForWrappers() {
    ThreadPoolExecutor pool = intercepted;
    if (pool != null && !(pool.getRejectedExecutionHandler() instanceof RejectionInterceptor)) {
      RejectionInterceptor.install(pool);
    }
  }

  private WatchedRunnable wrap(Runnable task) {
    if (isCompared(task)) {
      return new WatchedRunnable.Ordered(recorder, task);
    }
    return task instanceof RunnableFuture<?> future
        ? new WatchedRunnableFuture<>(recorder, future)
        : new WatchedRunnable(recorder, task);
  }

  /** Whether a task must go on as it is. Null does, for the executor to refuse in its own way. */
  final boolean passesUnseen(@Nullable Object task, @Nullable String visibleBecause) {
    if (task == null) {
      return true;
    }
    String reason =
        isForkJoin && isOwnFuture(task) ? "runs a ForkJoinTask as its own future" : visibleBecause;
    if (reason != null && recorder.isRunning()) {
      noteUnobserved(reason);
    }
    return reason != null;
  }

  /** The tasks of a {@code CompletableFuture} do the same whichever way they are run. */
  private static boolean isOwnFuture(Object task) {
    return task instanceof ForkJoinTask<?>
        && !(task instanceof CompletableFuture.AsynchronousCompletionTask);
  }

  private void noteUnobserved(String reason) {
    recorder.note(WorkerCounters.UNOBSERVED);
    if (!hasWarned.get() && Headroom.isEnough() && hasWarned.compareAndSet(false, true)) {
      Warnings.warn(
          "task profiler \""
              + recorder.name()
              + "\" counts some tasks as unobserved: "
              + executor.getClass().getName()
              + " "
              + reason
              + ", so they cannot be wrapped");
    }
  }

  @Override
  public String toString() {
    return executor.toString();
  }
}
