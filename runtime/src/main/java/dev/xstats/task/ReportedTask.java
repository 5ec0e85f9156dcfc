package dev.xstats.task;

import dev.xstats.host.Failures;
import dev.xstats.model.TaskEvent;
import java.lang.ref.Reference;
import org.jspecify.annotations.Nullable;

/**
 * A task whose scheduler reports its events. Its stage is followed even while the profiler is
 * stopped, so that events are in order whenever it starts. The monitor orders the task's own
 * events; no reader takes it.
 */
public final class ReportedTask {
  enum Stage {
    NEW,
    READY,
    RUNNING,
    SUSPENDED,
    ENDED,
    FREED;

    /** The stage that an event leads to, or null if it cannot happen now. */
    @Nullable Stage after(TaskEvent event, boolean runsHere) {
      boolean isWaiting = this == READY || this == SUSPENDED;
      return switch (event) {
        case CREATE -> this == NEW ? READY : null;
        case RUN -> this == READY ? RUNNING : null;
        case YIELD -> runsHere ? READY : null;
        case SUSPEND -> runsHere ? SUSPENDED : null;
        case FINISH -> runsHere ? ENDED : null;
        case CANCEL -> isWaiting || runsHere ? ENDED : null;
        case RESUME -> this == SUSPENDED ? READY : null;
        case REVIVE -> this == ENDED ? READY : null;
        case JOIN -> this == FREED ? null : this;
        case FREE -> isWaiting || this == ENDED ? FREED : null;
      };
    }
  }

  private final Recorder recorder;
  private Stage stage = Stage.NEW;

  /** The stack of the thread that has its slice open. Null too if the opening was lost. */
  private @Nullable SliceStack slices;

  private long mark;

  /** The open slice's key on the timeline, or 0. Only the slice's thread uses it. */
  private long span;

  /** Stands for the worker of the latest slice; null before the first. */
  private @Nullable Object worker;

  private @Nullable TaskHistory history;

  /** Makes a task whose first event is to be its creation. */
  public ReportedTask(Recorder recorder) {
    this.recorder = recorder;
  }

  /**
   * Records an event or, if it is out of order, counts that and does nothing else. It throws
   * nothing but a {@link StackOverflowError}, and then the event has not happened.
   */
  public void record(TaskEvent event) {
    TaskHistory begun;
    Stage before;
    Stage after;
    long openSpan;
    synchronized (this) {
      TaskHistory earlier = history;
      before = stage;
      try {
        update(event);
      } catch (Throwable failure) {
        skip(event, before, failure);
      }
      after = stage;
      openSpan = span;
      begun = history != earlier ? history : null;
    }
    // Outside the locks, as the timeline may wait for its writer.
    if (before == Stage.RUNNING && after != Stage.RUNNING) {
      Recorder.endSpan(openSpan);
    } else if (before != Stage.RUNNING && after == Stage.RUNNING) {
      span = recorder.beginSpan();
    }
    if (begun != null) {
      register(begun);
    }
  }

  /** Follows an event that could not be recorded, so that later ones are still in order. */
  private void skip(TaskEvent event, Stage before, Throwable failure) {
    if (stage != before) {
      Failures.lost(failure);
      return;
    }
    Failures.inProbe(failure);
    Stage next = stage.after(event, stage == Stage.RUNNING);
    stage = next != null ? next : stage;
    if (slices != null && stage != Stage.RUNNING) {
      slices.unclosed = mark;
      slices = null;
    }
  }

  private void register(TaskHistory begun) {
    Period period = recorder.state.period();
    try {
      if (period != null && period.id == begun.periodId) {
        period.histories.add(this, begun);
      }
    } catch (Throwable failure) {
      Failures.lost(failure);
    }
  }

  private void update(TaskEvent event) {
    WorkerCounters counters = recorder.workers.enter();
    try {
      RecorderState state = recorder.state;
      counters.catchUp(state);
      boolean runsHere =
          stage == Stage.RUNNING && (slices == null || slices == recorder.workers.slices(counters));
      Stage next = stage.after(event, runsHere);
      if (next == null) {
        counters.slots[WorkerCounters.OUT_OF_ORDER]++;
      } else {
        apply(event, next, counters, state);
      }
    } finally {
      counters.end();
      // A history is read with no lock once its task has been collected.
      Reference.reachabilityFence(this);
    }
  }

  /** All that can fail comes before the first change. */
  private void apply(TaskEvent event, Stage next, WorkerCounters counters, RecorderState state) {
    Period period = state.period();
    Object lastWorker = worker;
    boolean isSliceEvent = next == Stage.RUNNING ? stage != next : slices != null;
    long time = isSliceEvent ? counters.readClocks(period) : 0;
    TaskHistory kept = null;
    if (period != null && period.isDetailed) {
      kept =
          history != null && history.periodId == period.id ? history : new TaskHistory(period.id);
      if (event == TaskEvent.CREATE || event == TaskEvent.FREE) {
        counters.readWall(period);
      }
    }
    if (isSliceEvent) {
      openOrClose(counters, time);
    }
    stage = next;
    counters.count(event);
    if (period == null || kept == null) {
      return;
    }
    history = kept;
    long cpu = counters.knowsCpu(period) ? time : TaskHistory.UNSEEN;
    kept.begin();
    try {
      kept.saveForSnapshot(state.snapshot());
      kept.note(event, counters.wall());
      if (event == TaskEvent.RUN) {
        kept.open(counters.wall(), cpu, lastWorker == null, lastWorker != worker);
      } else if (isSliceEvent) {
        kept.close(counters.wall(), cpu);
      }
    } finally {
      kept.end();
    }
    if (event == TaskEvent.FREE) {
      kept.isComplete = true;
    }
  }

  private void openOrClose(WorkerCounters counters, long time) {
    SliceStack open = slices;
    if (open == null) {
      SliceStack here = recorder.workers.slices(counters);
      mark = counters.open(here, time);
      slices = here;
      worker = counters.owner == null ? recorder : here;
    } else {
      counters.close(open, mark, time);
      slices = null;
    }
  }
}
