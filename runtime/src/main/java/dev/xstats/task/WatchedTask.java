package dev.xstats.task;

import dev.xstats.host.Failures;
import dev.xstats.host.Handles;
import dev.xstats.model.TaskEvent;
import dev.xstats.model.TaskFigure;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * The events of a task that a watched executor was given. It runs once, or is cancelled. An event
 * that fails is counted as lost and throws nothing, so the task and its executor go on regardless.
 */
abstract class WatchedTask {
  private static final VarHandle IS_SETTLED =
      Handles.field(MethodHandles.lookup(), WatchedTask.class, "isSettled", boolean.class);

  final Recorder recorder;

  /** The detailed period in which it was created, or 0. */
  private int periodId;

  /** When in that period it could first have run. */
  private long due;

  private boolean isSettled;

  /** Whether the beginning of its present run could not be recorded. */
  private boolean isRunLost;

  /** If not, only the thread that has taken the task from the queue can settle it. */
  private boolean mayRace;

  @Nullable PendingOutcome outcome;
  private @Nullable Future<?> future;

  WatchedTask(Recorder recorder) {
    this.recorder = recorder;
  }

  /** Records its creation. The delay that it was scheduled with is not time in a queue. */
  final void create(long delayNanos) {
    if (recorder.isRunning()) {
      try {
        recordCreation(delayNanos);
      } catch (Throwable failure) {
        Failures.lost(failure);
      }
    }
  }

  private void recordCreation(long delayNanos) {
    WorkerCounters counters = recorder.workers.enter();
    try {
      Period period = counters.catchUp(recorder.state);
      if (period != null && period.isDetailed) {
        due = dueAt(period, counters.readWall(period), delayNanos);
        periodId = period.id;
      }
      counters.count(TaskEvent.CREATE);
    } finally {
      counters.end();
    }
  }

  long dueAt(Period period, long now, long delayNanos) {
    return now + delayNanos;
  }

  /**
   * Looks out for the cancellation of its future, if it has an outcome to settle, and returns it.
   */
  final <F extends Future<?>> F await(F its) {
    PendingOutcome pending = outcome;
    if (pending != null && !pending.isSettled()) {
      future = its;
      try {
        recorder.awaited.add(pending);
      } catch (Throwable failure) {
        Failures.lost(failure);
      }
    }
    return its;
  }

  /**
   * Starts to look out for the loss of its future after all. No other thread may have its future
   * yet.
   */
  @SuppressWarnings("FutureReturnValueIgnored") // It is the argument.
  final void mayBeDropped(Future<?> its) {
    if (outcome == null && !isSettled) {
      try {
        outcome = new PendingOutcome(this);
        await(its);
      } catch (Throwable failure) {
        Failures.lost(failure);
      }
    }
  }

  final @Nullable Future<?> future() {
    return future;
  }

  final boolean isFutureCancelled() {
    try {
      return future != null && future.isCancelled();
    } catch (RuntimeException theExecutorsOwnFault) {
      return false;
    }
  }

  /** Says, before it is handed over, that it may be cancelled just as it begins. */
  final void mayRace() {
    mayRace = true;
  }

  /** True for the one caller that may record its run or its cancellation. */
  final boolean claim() {
    PendingOutcome pending = outcome;
    if (pending != null) {
      return pending.claim(true);
    }
    if (mayRace) {
      return IS_SETTLED.compareAndSet(this, false, true);
    }
    boolean wasOpen = !isSettled;
    isSettled = true;
    return wasOpen;
  }

  /** Records that it will not run here, unless it has begun. */
  final void cancel() {
    if (claim() && recorder.isRunning()) {
      try {
        recordCancellation();
      } catch (Throwable failure) {
        Failures.lost(failure);
      }
    }
  }

  private void recordCancellation() {
    WorkerCounters counters = recorder.workers.enter();
    try {
      Period period = counters.catchUp(recorder.state);
      counters.count(TaskEvent.CANCEL);
      counters.count(TaskEvent.FREE);
      counters.slots[WorkerCounters.NEVER_RAN]++;
      if (period != null && period.id == periodId) {
        counters.addFigure(TaskFigure.LIFETIME, counters.readWall(period) - due);
      }
    } finally {
      counters.end();
    }
  }

  /** Records that it begins to run; null while the profiler is stopped, or if that fails. */
  final @Nullable Slice begin() {
    try {
      return recorder.isRunning() ? recordRun() : null;
    } catch (Throwable failure) {
      isRunLost = true;
      Failures.lost(failure);
      return null;
    }
  }

  private Slice recordRun() {
    WorkerCounters counters = recorder.workers.enter();
    try {
      Period period = counters.catchUp(recorder.state);
      SliceStack slices = recorder.workers.slices(counters);
      long time = counters.readClocks(period);
      Slice slice = counters.nextSlice(slices);
      counters.count(TaskEvent.RUN);
      counters.slots[WorkerCounters.RAN_ONCE]++;
      if (period != null && period.id == periodId) {
        counters.addFigure(TaskFigure.DELAY, counters.wall() - due);
      }
      slice.mark = counters.open(slices, time);
      slice.periodId = period == null ? 0 : period.id;
      slice.wall = counters.wall();
      slice.time = time;
      return slice;
    } finally {
      counters.end();
    }
  }

  /** Records that it has returned or thrown. */
  final void end(@Nullable Slice slice) {
    if (isRunLost) {
      // With no slice, it would pass for a task that has run since the period began.
      isRunLost = false;
      Failures.lost(null);
    } else if (slice != null || recorder.isRunning()) {
      try {
        recordFinish(slice);
      } catch (Throwable failure) {
        if (slice != null) {
          slice.slices.unclosed = slice.mark;
        }
        Failures.lost(failure);
      }
    }
  }

  private void recordFinish(@Nullable Slice slice) {
    WorkerCounters counters =
        slice == null ? recorder.workers.enter() : recorder.workers.reenter(slice.counters);
    try {
      Period period = counters.catchUp(recorder.state);
      long time = counters.readClocks(period);
      SliceStack slices = slice == null ? recorder.workers.slices(counters) : slice.slices;
      if (slice == null) {
        counters.closeUnseen(slices, time);
      } else {
        counters.close(slices, slice.mark, time);
      }
      counters.count(TaskEvent.FINISH);
      counters.count(TaskEvent.FREE);
      if (period != null && period.isDetailed) {
        addTimes(
            counters, period, slice != null && slice.periodId == period.id ? slice : null, time);
      }
    } finally {
      counters.end();
    }
  }

  /** With no slice in this period, the task was running at its start. */
  private void addTimes(WorkerCounters counters, Period period, @Nullable Slice slice, long time) {
    long now = counters.wall();
    counters.addFigure(TaskFigure.EXECUTION_TIME, slice == null ? now : now - slice.wall);
    if (counters.knowsCpu(period)) {
      counters.addFigure(TaskFigure.CPU_TIME, slice == null ? time : time - slice.time);
    }
    if (slice != null) {
      counters.addFigure(TaskFigure.ACTIVE_TIME, now - slice.wall);
    }
    if (period.id == periodId) {
      counters.addFigure(TaskFigure.COMPLETION_TIME, now - due);
      counters.addFigure(TaskFigure.LIFETIME, now - due);
    }
  }
}
