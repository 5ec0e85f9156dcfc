package dev.xstats.task;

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
    FREED
  }

  private final Recorder recorder;
  private Stage stage = Stage.NEW;

  /** The thread of the open slice. */
  private @Nullable SliceStack slices;

  private long mark;

  /** The open slice's key on the timeline, or 0. Only the slice's thread uses it. */
  private long span;

  /** Stands for the worker of the latest slice; null before the first. */
  private @Nullable Object worker;

  private @Nullable TaskHistory history;

  ReportedTask(Recorder recorder) {
    this.recorder = recorder;
  }

  /** Records an event or, if it is out of order, counts that and does nothing else. */
  public void record(TaskEvent event) {
    TaskHistory begun = null;
    Period period;
    long endedSpan;
    synchronized (this) {
      TaskHistory before = history;
      WorkerCounters counters = recorder.workers.enter();
      try {
        RecorderState state = recorder.state;
        period = counters.catchUp(state);
        Stage next = after(event, counters);
        if (next == null) {
          counters.slots[WorkerCounters.OUT_OF_ORDER]++;
          return;
        }
        endedSpan = stage == Stage.RUNNING && next != Stage.RUNNING ? span : 0;
        apply(event, next, counters, state);
      } finally {
        counters.end();
        // A history is read with no lock once its task has been collected.
        Reference.reachabilityFence(this);
      }
      if (history != before) {
        begun = history;
      }
    }
    // Outside the locks, as the timeline may wait for its writer.
    Recorder.endSpan(endedSpan);
    if (event == TaskEvent.RUN) {
      span = recorder.beginSpan();
    }
    if (period != null && begun != null) {
      period.histories.add(this, begun);
    }
  }

  /** The stage that an event leads to, or null if it cannot happen now. */
  private @Nullable Stage after(TaskEvent event, WorkerCounters counters) {
    boolean isWaiting = stage == Stage.READY || stage == Stage.SUSPENDED;
    return switch (event) {
      case CREATE -> stage == Stage.NEW ? Stage.READY : null;
      case RUN -> stage == Stage.READY ? Stage.RUNNING : null;
      case YIELD -> runsHere(counters) ? Stage.READY : null;
      case SUSPEND -> runsHere(counters) ? Stage.SUSPENDED : null;
      case FINISH -> runsHere(counters) ? Stage.ENDED : null;
      case CANCEL -> isWaiting || runsHere(counters) ? Stage.ENDED : null;
      case RESUME -> stage == Stage.SUSPENDED ? Stage.READY : null;
      case REVIVE -> stage == Stage.ENDED ? Stage.READY : null;
      case JOIN -> stage == Stage.FREED ? null : stage;
      case FREE -> isWaiting || stage == Stage.ENDED ? Stage.FREED : null;
    };
  }

  private boolean runsHere(WorkerCounters counters) {
    if (slices == null) {
      return false;
    }
    SliceStack here = recorder.workers.slices(counters);
    recorder.workers.release(counters, here);
    return here == slices;
  }

  private void apply(TaskEvent event, Stage next, WorkerCounters counters, RecorderState state) {
    Period period = state.period();
    Object lastWorker = worker;
    boolean isSliceEvent = (stage == Stage.RUNNING) != (next == Stage.RUNNING);
    long time = isSliceEvent ? counters.readClocks(period) : 0;
    if (isSliceEvent) {
      openOrClose(counters, time);
    }
    stage = next;
    counters.count(event);
    if (period == null || !period.isDetailed) {
      return;
    }
    if (event == TaskEvent.CREATE || event == TaskEvent.FREE) {
      counters.readWall(period);
    }
    TaskHistory kept = history;
    if (kept == null || kept.periodId != period.id) {
      kept = new TaskHistory(period.id);
      history = kept;
    }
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
      recorder.workers.release(counters, open);
      slices = null;
    }
  }
}
