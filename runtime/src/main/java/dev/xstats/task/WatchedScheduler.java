package dev.xstats.task;

import dev.xstats.host.Failures;
import java.util.concurrent.Callable;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A watched {@link ScheduledExecutorService}. A task's times count from when it is due. A periodic
 * task is wrapped even while the profiler is stopped, since it will still be there at the start.
 */
final class WatchedScheduler extends WatchedService implements ScheduledExecutorService {
  /** About 146 years, so that adding it to a time cannot overflow. */
  private static final long LONGEST_DELAY = Long.MAX_VALUE / 2;

  private final ScheduledExecutorService scheduler;

  WatchedScheduler(Recorder recorder, ScheduledExecutorService scheduler) {
    super(recorder, scheduler);
    this.scheduler = scheduler;
  }

  /** A null unit is left for the scheduler to refuse. */
  private static long nanos(long delay, @Nullable TimeUnit unit) {
    return unit == null ? 0 : Math.min(Math.max(0, unit.toNanos(delay)), LONGEST_DELAY);
  }

  /** The JDK's pool queues a future for each task, by which {@code shutdownNow} names it. */
  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // As in that pool's own method.
  public void execute(Runnable task) {
    if (scheduler.getClass() == ScheduledThreadPoolExecutor.class) {
      schedule(task, 0, TimeUnit.NANOSECONDS);
    } else {
      super.execute(task);
    }
  }

  @Override
  public ScheduledFuture<?> schedule(Runnable task, long delay, TimeUnit unit) {
    WatchedRunnable watched = watch(task, visibility.ofScheduled(), nanos(delay, unit));
    if (watched == null) {
      return scheduler.schedule(task, delay, unit);
    }
    try {
      return watched.await(scheduler.schedule(watched, delay, unit));
    } catch (Throwable refused) {
      watched.cancel();
      throw refused;
    }
  }

  @Override
  public <V> ScheduledFuture<V> schedule(Callable<V> task, long delay, TimeUnit unit) {
    WatchedCallable<V> watched = watch(task, visibility.ofScheduled(), nanos(delay, unit));
    if (watched == null) {
      return scheduler.schedule(task, delay, unit);
    }
    try {
      return watched.await(scheduler.schedule(watched, delay, unit));
    } catch (Throwable refused) {
      watched.cancel();
      throw refused;
    }
  }

  @Override
  public ScheduledFuture<?> scheduleAtFixedRate(
      Runnable task, long initialDelay, long period, TimeUnit unit) {
    WatchedRunnable watched =
        watchPeriodic(task, true, nanos(initialDelay, unit), nanos(period, unit));
    if (watched == null) {
      return scheduler.scheduleAtFixedRate(task, initialDelay, period, unit);
    }
    try {
      return watched.await(scheduler.scheduleAtFixedRate(watched, initialDelay, period, unit));
    } catch (Throwable refused) {
      watched.cancel();
      throw refused;
    }
  }

  @Override
  public ScheduledFuture<?> scheduleWithFixedDelay(
      Runnable task, long initialDelay, long delay, TimeUnit unit) {
    WatchedRunnable watched =
        watchPeriodic(task, false, nanos(initialDelay, unit), nanos(delay, unit));
    if (watched == null) {
      return scheduler.scheduleWithFixedDelay(task, initialDelay, delay, unit);
    }
    try {
      return watched.await(scheduler.scheduleWithFixedDelay(watched, initialDelay, delay, unit));
    } catch (Throwable refused) {
      watched.cancel();
      throw refused;
    }
  }

  /** Wraps a periodic task, and records its creation; null if it must go on as it is. */
  private @Nullable WatchedRunnable watchPeriodic(
      Runnable task, boolean hasFixedRate, long delayNanos, long intervalNanos) {
    try {
      if (passesUnseen(task, visibility.ofPeriodic())) {
        return null;
      }
      WatchedRunnable watched =
          new PeriodicRunnable(recorder, task, hasFixedRate, delayNanos, intervalNanos);
      watched.create(delayNanos);
      return watched;
    } catch (Throwable failure) {
      Failures.lost(failure);
      return null;
    }
  }
}
