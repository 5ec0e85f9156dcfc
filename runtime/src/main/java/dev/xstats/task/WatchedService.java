package dev.xstats.task;

import dev.xstats.host.Failures;
import dev.xstats.host.Headroom;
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
import org.jspecify.annotations.Nullable;

/** A watched {@link ExecutorService}. Every future is the service's own. */
class WatchedService extends WatchedExecutor implements ExecutorService {
  private final ExecutorService service;

  WatchedService(Recorder recorder, ExecutorService service) {
    super(recorder, service);
    this.service = service;
  }

  /** Whether a task that runs once goes on as it is, as all do while the profiler is stopped. */
  private boolean skipsWrapper(Object task, @Nullable String visibleBecause) {
    return !recorder.isRunning() || passesUnseen(task, visibleBecause);
  }

  /** Wraps a task that gets a future, and records its creation; null if it must go on as it is. */
  final @Nullable WatchedRunnable watch(
      Runnable task, @Nullable String visibleBecause, long delayNanos) {
    try {
      return skipsWrapper(task, visibleBecause)
          ? null
          : created(new WatchedRunnable(recorder, task), delayNanos);
    } catch (Throwable failure) {
      Failures.lost(failure);
      return null;
    }
  }

  /** Wraps a task that has a result, and records its creation; null if it must go on as it is. */
  final <T> @Nullable WatchedCallable<T> watch(
      Callable<T> task, @Nullable String visibleBecause, long delayNanos) {
    try {
      return skipsWrapper(task, visibleBecause)
          ? null
          : created(new WatchedCallable<>(recorder, task), delayNanos);
    } catch (Throwable failure) {
      Failures.lost(failure);
      return null;
    }
  }

  private static <T extends WatchedTask> T created(T task, long delayNanos) {
    task.outcome = new PendingOutcome(task);
    task.create(delayNanos);
    return task;
  }

  /** Submits a task to a plain pool as the pool itself would, but in a {@link WatchedFuture}. */
  final <T> Future<T> submitInOwnFuture(Callable<T> task) {
    WatchedCallable<T> watched;
    WatchedFuture<T> future;
    try {
      prepareForWrappers();
      watched = new WatchedCallable<>(recorder, task);
      future = new WatchedFuture<>(watched);
    } catch (Throwable failure) {
      Failures.lost(failure);
      return service.submit(task);
    }
    watched.create(0);
    try {
      service.execute(future);
      return future;
    } catch (Throwable refused) {
      watched.cancel();
      throw refused;
    }
  }

  @Override
  public <T> Future<T> submit(Callable<T> task) {
    WatchedCallable<T> watched = watch(task, visibility.ofSubmitted(), 0);
    if (watched == null) {
      return service.submit(task);
    }
    try {
      return watched.await(service.submit(watched));
    } catch (Throwable refused) {
      watched.cancel();
      throw refused;
    }
  }

  @Override
  public <T> Future<T> submit(Runnable task, T result) {
    WatchedRunnable watched = watch(task, visibility.ofSubmitted(), 0);
    if (watched == null) {
      return service.submit(task, result);
    }
    try {
      return watched.await(service.submit(watched, result));
    } catch (Throwable refused) {
      watched.cancel();
      throw refused;
    }
  }

  @Override
  public Future<?> submit(Runnable task) {
    WatchedRunnable watched = watch(task, visibility.ofSubmitted(), 0);
    if (watched == null) {
      return service.submit(task);
    }
    try {
      return watched.await(service.submit(watched));
    } catch (Throwable refused) {
      watched.cancel();
      throw refused;
    }
  }

  /**
   * Wraps the tasks of a call that waits for them, and records their creation. It returns null if
   * they go on as they are, in their own collection, which an overriding method may cast too.
   */
  private <T> @Nullable List<Callable<T>> watchAll(Collection<? extends Callable<T>> given) {
    try {
      List<Callable<T>> passed = new ArrayList<>();
      boolean isAnyWrapped = false;
      for (Callable<T> task : given) {
        boolean isWrapped = !skipsWrapper(task, visibility.ofInvoked());
        passed.add(isWrapped ? new WatchedCallable<>(recorder, task) : task);
        isAnyWrapped |= isWrapped;
      }
      for (Callable<T> task : passed) {
        if (task instanceof WatchedCallable<T> watched && watched.recorder == recorder) {
          watched.mayRace();
          watched.create(0);
        }
      }
      return isAnyWrapped ? passed : null;
    } catch (VirtualMachineError failure) {
      Failures.lost(failure);
      return null;
    }
  }

  /** Cancels the tasks from {@link #watchAll} that have not begun, and now never will. */
  private <T> void cancelRest(@Nullable List<Callable<T>> passed) {
    for (int i = 0; passed != null && i < passed.size(); i++) {
      if (passed.get(i) instanceof WatchedCallable<T> watched && watched.recorder == recorder) {
        watched.cancel();
      }
    }
  }

  @Override
  public <T> List<Future<T>> invokeAll(Collection<? extends Callable<T>> tasks)
      throws InterruptedException {
    List<Callable<T>> passed = watchAll(tasks);
    try {
      return service.invokeAll(passed != null ? passed : tasks);
    } finally {
      cancelRest(passed);
    }
  }

  @Override
  public <T> List<Future<T>> invokeAll(
      Collection<? extends Callable<T>> tasks, long timeout, TimeUnit unit)
      throws InterruptedException {
    List<Callable<T>> passed = watchAll(tasks);
    try {
      return service.invokeAll(passed != null ? passed : tasks, timeout, unit);
    } finally {
      cancelRest(passed);
    }
  }

  @Override
  public <T> T invokeAny(Collection<? extends Callable<T>> tasks)
      throws InterruptedException, ExecutionException {
    List<Callable<T>> passed = watchAll(tasks);
    try {
      return service.invokeAny(passed != null ? passed : tasks);
    } finally {
      cancelRest(passed);
    }
  }

  @Override
  public <T> T invokeAny(Collection<? extends Callable<T>> tasks, long timeout, TimeUnit unit)
      throws InterruptedException, ExecutionException, TimeoutException {
    List<Callable<T>> passed = watchAll(tasks);
    try {
      return service.invokeAny(passed != null ? passed : tasks, timeout, unit);
    } finally {
      cancelRest(passed);
    }
  }

  @Override
  public void shutdown() {
    service.shutdown();
  }

  @Override
  public List<Runnable> shutdownNow() {
    List<Runnable> neverRun = service.shutdownNow();
    try {
      Headroom.require();
      cancelTasksInside(neverRun);
    } catch (Throwable failure) {
      Failures.lost(failure);
    }
    // The JDK's list is changed in place, as the tasks must get back even on a full heap.
    List<Runnable> tasks = neverRun instanceof ArrayList ? neverRun : new ArrayList<>(neverRun);
    for (int i = 0; i < tasks.size(); i++) {
      tasks.set(i, WatchedRunnable.handBack(tasks.get(i)));
    }
    return tasks;
  }

  /** Cancels the watched tasks whose futures are among these. */
  @SuppressWarnings("CollectionUndefinedEquality") // The set goes by identity.
  private void cancelTasksInside(List<Runnable> futures) {
    Set<Object> neverRun = Collections.newSetFromMap(new IdentityHashMap<>());
    neverRun.addAll(futures);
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
