package dev.xstats.task;

import java.util.concurrent.Callable;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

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

  private static long nanos(long delay, TimeUnit unit) {
    return Math.min(Math.max(0, unit.toNanos(delay)), LONGEST_DELAY);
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
    return skipsWrapper(task, visibility.ofScheduled())
        ? scheduler.schedule(task, delay, unit)
        : pass(
            new WatchedRunnable(recorder, task),
            nanos(delay, unit),
            watched -> scheduler.schedule(watched, delay, unit));
  }

  @Override
  public <V> ScheduledFuture<V> schedule(Callable<V> task, long delay, TimeUnit unit) {
    return skipsWrapper(task, visibility.ofScheduled())
        ? scheduler.schedule(task, delay, unit)
        : pass(
            new WatchedCallable<>(recorder, task),
            nanos(delay, unit),
            watched -> scheduler.schedule(watched, delay, unit));
  }

  @Override
  public ScheduledFuture<?> scheduleAtFixedRate(
      Runnable task, long initialDelay, long period, TimeUnit unit) {
    if (passesUnseen(task, visibility.ofPeriodic())) {
      return scheduler.scheduleAtFixedRate(task, initialDelay, period, unit);
    }
    long first = nanos(initialDelay, unit);
    return pass(
        new PeriodicRunnable(recorder, task, true, first, nanos(period, unit)),
        first,
        watched -> scheduler.scheduleAtFixedRate(watched, initialDelay, period, unit));
  }

  @Override
  public ScheduledFuture<?> scheduleWithFixedDelay(
      Runnable task, long initialDelay, long delay, TimeUnit unit) {
    if (passesUnseen(task, visibility.ofPeriodic())) {
      return scheduler.scheduleWithFixedDelay(task, initialDelay, delay, unit);
    }
    long first = nanos(initialDelay, unit);
    return pass(
        new PeriodicRunnable(recorder, task, false, first, nanos(delay, unit)),
        first,
        watched -> scheduler.scheduleWithFixedDelay(watched, initialDelay, delay, unit));
  }
}
