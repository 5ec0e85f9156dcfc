package dev.xstats.task;

import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/**
 * A watched {@link Executors#newSingleThreadExecutor}. It hides a plain pool, whose queue and
 * handler nobody can reach, so its tasks can have the cheaper {@link WatchedFuture}.
 */
final class WatchedSingleThread extends WatchedService {
  /** In JDK 17 and 25. Only that method makes them; under another name the general way is taken. */
  private static final Set<String> CLASSES =
      Set.of(
          "java.util.concurrent.Executors$FinalizableDelegatedExecutorService",
          "java.util.concurrent.Executors$AutoShutdownDelegatedExecutorService");

  private final ExecutorService pool;

  WatchedSingleThread(Recorder recorder, ExecutorService pool) {
    super(recorder, pool);
    this.pool = pool;
  }

  static boolean fits(ExecutorService service) {
    return CLASSES.contains(service.getClass().getName());
  }

  @Override
  public <T> Future<T> submit(Callable<T> task) {
    return recorder.isRunning() && task != null ? submitInOwnFuture(task) : pool.submit(task);
  }

  @Override
  public <T> Future<T> submit(Runnable task, T result) {
    return recorder.isRunning()
        ? submitInOwnFuture(Executors.callable(task, result))
        : pool.submit(task, result);
  }

  @Override
  public Future<?> submit(Runnable task) {
    return recorder.isRunning() ? submitInOwnFuture(Executors.callable(task)) : pool.submit(task);
  }
}
