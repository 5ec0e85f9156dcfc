package dev.xstats.task;

import dev.xstats.host.Handles;
import dev.xstats.model.TaskEvent;
import dev.xstats.model.TaskFigure;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** The events of a task that a watched executor was given. It runs once, or is cancelled. */
abstract class WatchedTask {
  private static final VarHandle IS_SETTLED =
      Handles.field(MethodHandles.lookup(), WatchedTask.class, "isSettled", boolean.class);

  final Recorder recorder;

  /** The detailed period in which it was created, or 0. */
  private int periodId;

  /** When in that period it could first have run. */
  private long due;

  private boolean isSettled;

  /** If not, only the thread that has taken the task from the queue can settle it. */
  private boolean mayRace;

  @Nullable Outcome outcome;
  private @Nullable Future<?> future;

  WatchedTask(Recorder recorder) {
    this.recorder = recorder;
  }

  /** Records its creation. The delay that it was scheduled with is not time in a queue. */
  final void create(long delayNanos) {
    if (recorder.isRunning()) {
      recordCreation(delayNanos);
    }
  }

  private void recordCreation(long delayNanos) {
    Ledger ledger = recorder.ledgers.enter();
    try {
      Period period = ledger.reach(recorder.phase);
      ledger.count(TaskEvent.CREATE);
      if (period != null && period.isDetailed) {
        periodId = period.id;
        due = dueAt(period, ledger.readWall(period), delayNanos);
      }
    } finally {
      ledger.end();
    }
  }

  long dueAt(Period period, long now, long delayNanos) {
    return now + delayNanos;
  }

  /** Looks out for the cancellation of its future, if it has an outcome to settle. */
  final void await(Future<?> its) {
    Outcome pending = outcome;
    if (pending != null && !pending.isSettled()) {
      future = its;
      recorder.awaited.add(pending);
    }
  }

  /** Puts it on the roll after all. No other thread may have its future yet. */
  final void mayBeDropped(Future<?> its) {
    if (outcome == null && !isSettled) {
      outcome = new Outcome(this);
      await(its);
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
    Outcome pending = outcome;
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
    if (!claim() || !recorder.isRunning()) {
      return;
    }
    Ledger ledger = recorder.ledgers.enter();
    try {
      Period period = ledger.reach(recorder.phase);
      ledger.count(TaskEvent.CANCEL);
      ledger.count(TaskEvent.FREE);
      ledger.slots[Ledger.NEVER_RAN]++;
      if (period != null && period.id == periodId) {
        ledger.fold(TaskFigure.LIFETIME, ledger.readWall(period) - due);
      }
    } finally {
      ledger.end();
    }
  }

  /** Records that it begins to run; null while the profiler is stopped. */
  final @Nullable Slice begin() {
    return recorder.isRunning() ? recordRun() : null;
  }

  private Slice recordRun() {
    Ledger ledger = recorder.ledgers.enter();
    try {
      Period period = ledger.reach(recorder.phase);
      Nest nest = recorder.ledgers.nest(ledger);
      long time = ledger.readClocks(period);
      ledger.count(TaskEvent.RUN);
      ledger.slots[Ledger.RAN_ONCE]++;
      if (period != null && period.id == periodId) {
        ledger.fold(TaskFigure.DELAY, ledger.wall() - due);
      }
      Slice slice = ledger.nextSlice(nest);
      slice.mark = ledger.open(nest, time);
      slice.periodId = period == null ? 0 : period.id;
      slice.wall = ledger.wall();
      slice.time = time;
      return slice;
    } finally {
      ledger.end();
    }
  }

  /** Records that it has returned or thrown. */
  final void end(@Nullable Slice slice) {
    if (slice != null || recorder.isRunning()) {
      recordFinish(slice);
    }
  }

  private void recordFinish(@Nullable Slice slice) {
    Ledger ledger =
        slice == null ? recorder.ledgers.enter() : recorder.ledgers.reenter(slice.ledger);
    try {
      Period period = ledger.reach(recorder.phase);
      long time = ledger.readClocks(period);
      Nest nest = slice == null ? recorder.ledgers.nest(ledger) : slice.nest;
      if (slice == null) {
        ledger.closeUnseen(nest, time);
      } else {
        ledger.close(nest, slice.mark, time);
      }
      recorder.ledgers.release(ledger, nest);
      ledger.count(TaskEvent.FINISH);
      ledger.count(TaskEvent.FREE);
      if (period != null && period.isDetailed) {
        foldTimes(
            ledger, period, slice != null && slice.periodId == period.id ? slice : null, time);
      }
    } finally {
      ledger.end();
    }
  }

  /** With no slice in this period, the task was running at its start. */
  private void foldTimes(Ledger ledger, Period period, @Nullable Slice slice, long time) {
    long now = ledger.wall();
    ledger.fold(TaskFigure.EXECUTION_TIME, slice == null ? now : now - slice.wall);
    if (ledger.knowsCpu(period)) {
      ledger.fold(TaskFigure.CPU_TIME, slice == null ? time : time - slice.time);
    }
    if (slice != null) {
      ledger.fold(TaskFigure.ACTIVE_TIME, now - slice.wall);
    }
    if (period.id == periodId) {
      ledger.fold(TaskFigure.COMPLETION_TIME, now - due);
      ledger.fold(TaskFigure.LIFETIME, now - due);
    }
  }
}
