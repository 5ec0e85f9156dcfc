package dev.xstats.task;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A watched {@link ExecutorService}. Every future is the service's own. */
class WatchedService extends WatchedExecutor implements ExecutorService {
  private final ExecutorService service;

  WatchedService(Recorder recorder, ExecutorService service) {
    super(recorder, service);
    this.service = service;
  }

  /** Whether a task that runs once goes on as it is, as all do while the profiler is stopped. */
  final boolean skipsWrapper(Object task, @Nullable String visibleBecause) {
    return !recorder.isRunning() || passesUnseen(task, visibleBecause);
  }

  /** Records a task's creation, and gives it to the service by {@code submission}. */
  final <T extends WatchedTask, F extends Future<?>> F pass(
      T task, long delayNanos, Function<T, F> submission) {
    if (task.outcome == null) {
      task.outcome = new PendingOutcome(task);
    }
    task.create(delayNanos);
    F future;
    try {
      future = submission.apply(task);
    } catch (Throwable refused) {
      task.cancel();
      throw refused;
    }
    task.await(future);
    return future;
  }

  @Override
  public <T> Future<T> submit(Callable<T> task) {
    return skipsWrapper(task, visibility.ofSubmitted())
        ? service.submit(task)
        : pass(new WatchedCallable<>(recorder, task), 0, service::submit);
  }

  @Override
  public <T> Future<T> submit(Runnable task, T result) {
    return skipsWrapper(task, visibility.ofSubmitted())
        ? service.submit(task, result)
        : pass(new WatchedRunnable(recorder, task), 0, watched -> service.submit(watched, result));
  }

  @Override
  public Future<?> submit(Runnable task) {
    return skipsWrapper(task, visibility.ofSubmitted())
        ? service.submit(task)
        : pass(new WatchedRunnable(recorder, task), 0, service::submit);
  }

  /** The tasks of one call that waits for them. Those that have not begun by its end never will. */
  private final class Batch<T> implements AutoCloseable {
    final Collection<? extends Callable<T>> tasks;
    private final List<WatchedTask> watched = new ArrayList<>();

    Batch(Collection<? extends Callable<T>> given) {
      List<Callable<T>> passed = new ArrayList<>();
      for (Callable<T> task : given) {
        if (skipsWrapper(task, visibility.ofInvoked())) {
          passed.add(task);
        } else {
          WatchedCallable<T> wrapper = new WatchedCallable<>(recorder, task);
          wrapper.mayRace();
          passed.add(wrapper);
          watched.add(wrapper);
        }
      }
      watched.forEach(task -> task.create(0));
      // An overriding method may also cast the collection.
      tasks = watched.isEmpty() ? given : passed;
    }

    @Override
    public void close() {
      watched.forEach(WatchedTask::cancel);
    }
  }

  @Override
  public <T> List<Future<T>> invokeAll(Collection<? extends Callable<T>> tasks)
      throws InterruptedException {
    try (Batch<T> batch = new Batch<>(tasks)) {
      return service.invokeAll(batch.tasks);
    }
  }

  @Override
  public <T> List<Future<T>> invokeAll(
      Collection<? extends Callable<T>> tasks, long timeout, TimeUnit unit)
      throws InterruptedException {
    try (Batch<T> batch = new Batch<>(tasks)) {
      return service.invokeAll(batch.tasks, timeout, unit);
    }
  }

  @Override
  public <T> T invokeAny(Collection<? extends Callable<T>> tasks)
      throws InterruptedException, ExecutionException {
    try (Batch<T> batch = new Batch<>(tasks)) {
      return service.invokeAny(batch.tasks);
    }
  }

  @Override
  public <T> T invokeAny(Collection<? extends Callable<T>> tasks, long timeout, TimeUnit unit)
      throws InterruptedException, ExecutionException, TimeoutException {
    try (Batch<T> batch = new Batch<>(tasks)) {
      return service.invokeAny(batch.tasks, timeout, unit);
    }
  }

  @Override
  public void shutdown() {
    service.shutdown();
  }

  @Override
  @SuppressWarnings("CollectionUndefinedEquality") // The set goes by identity.
  public List<Runnable> shutdownNow() {
    List<Runnable> tasks = new ArrayList<>();
    Set<Object> neverRun = Collections.newSetFromMap(new IdentityHashMap<>());
    for (Runnable queued : service.shutdownNow()) {
      tasks.add(WatchedRunnable.handBack(queued));
      neverRun.add(queued);
    }
    List<WatchedTask> insideFutures = new ArrayList<>();
    recorder.awaited.sweepAndHold(
        () ->
            recorder.awaited.forEach(
                outcome -> {
                  WatchedTask task = outcome.get();
                  if (task != null && neverRun.contains(task.future())) {
                    insideFutures.add(task);
                  }
                }));
    insideFutures.forEach(WatchedTask::cancel);
    return tasks;
  }

  @Override
  public boolean isShutdown() {
    return service.isShutdown();
  }

  @Override
  public boolean isTerminated() {
    return service.isTerminated();
  }

  @Override
  public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
    return service.awaitTermination(timeout, unit);
  }

  /**
   * From Java 19 on this overrides the interface's method, which would skip the service's own and
   * would wait for ever for the common pool. Before that only reflection finds it.
   */
  public void close() throws Exception {
    if (service instanceof AutoCloseable closeable) {
      closeable.close();
    } else {
      service.shutdown();
    }
  }
}
