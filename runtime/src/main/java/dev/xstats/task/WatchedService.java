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

/** A watched {@link ExecutorService}. Every future is the service's own. */
class WatchedService extends WatchedExecutor implements ExecutorService {
  private final ExecutorService service;

  WatchedService(Recorder recorder, ExecutorService service) {
    super(recorder, service);
    this.service = service;
  }

  final boolean passesUnseen(Object task) {
    return !recorder.isRunning() || passesUnseen(task, exposure.ofSubmitted());
  }

  /** Records a task's creation, and gives it to the service by {@code submission}. */
  final <T extends WatchedTask, F extends Future<?>> F pass(
      T task, long delayNanos, Function<T, F> submission) {
    if (task.outcome == null) {
      task.outcome = new Outcome(task);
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
    return passesUnseen(task)
        ? service.submit(task)
        : pass(new WatchedCallable<>(recorder, task), 0, service::submit);
  }

  @Override
  public <T> Future<T> submit(Runnable task, T result) {
    return passesUnseen(task)
        ? service.submit(task, result)
        : pass(new WatchedRunnable(recorder, task), 0, watched -> service.submit(watched, result));
  }

  @Override
  public Future<?> submit(Runnable task) {
    return passesUnseen(task)
        ? service.submit(task)
        : pass(new WatchedRunnable(recorder, task), 0, service::submit);
  }

  /** The tasks of one call that waits for them. Those that have not begun by its end never will. */
  private final class Batch<T> implements AutoCloseable {
    final List<Callable<T>> tasks = new ArrayList<>();
    private final List<WatchedTask> watched = new ArrayList<>();

    Batch(Collection<? extends Callable<T>> given) {
      for (Callable<T> task : given) {
        if (passesUnseen(task)) {
          tasks.add(task);
        } else {
          WatchedCallable<T> wrapper = new WatchedCallable<>(recorder, task);
          wrapper.mayRace();
          tasks.add(wrapper);
          watched.add(wrapper);
        }
      }
      watched.forEach(task -> task.create(0));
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
