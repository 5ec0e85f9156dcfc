package dev.xstats.task;

import dev.xstats.model.TaskEvent;
import java.lang.ref.Reference;
import org.jspecify.annotations.Nullable;

/**
 * A task whose scheduler reports its events. Its state is followed even while the profiler is
 * stopped, so that events are in order whenever it starts. The monitor orders the task's own
 * events; no reader takes it.
 */
public final class ReportedTask {
  enum State {
    NEW,
    READY,
    RUNNING,
    SUSPENDED,
    ENDED,
    FREED
  }

  private final Recorder recorder;
  private State state = State.NEW;

  /** The thread of the open slice. */
  private @Nullable Nest nest;

  private long mark;

  /** The open slice's key on the timeline, or 0. Only the slice's thread uses it. */
  private long span;

  /** Stands for the worker of the latest slice; null before the first. */
  private @Nullable Object worker;

  private @Nullable History history;

  ReportedTask(Recorder recorder) {
    this.recorder = recorder;
  }

  /** Records an event or, if it is out of order, counts that and does nothing else. */
  public void record(TaskEvent event) {
    History begun = null;
    Period period;
    long endedSpan;
    synchronized (this) {
      History before = history;
      Ledger ledger = recorder.ledgers.enter();
      try {
        Phase phase = recorder.phase;
        period = ledger.reach(phase);
        State next = after(event, ledger);
        if (next == null) {
          ledger.slots[Ledger.OUT_OF_ORDER]++;
          return;
        }
        endedSpan = state == State.RUNNING && next != State.RUNNING ? span : 0;
        apply(event, next, ledger, phase);
      } finally {
        ledger.end();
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

  /** The state that an event leads to, or null if it cannot happen now. */
  private @Nullable State after(TaskEvent event, Ledger ledger) {
    boolean isWaiting = state == State.READY || state == State.SUSPENDED;
    return switch (event) {
      case CREATE -> state == State.NEW ? State.READY : null;
      case RUN -> state == State.READY ? State.RUNNING : null;
      case YIELD -> runsHere(ledger) ? State.READY : null;
      case SUSPEND -> runsHere(ledger) ? State.SUSPENDED : null;
      case FINISH -> runsHere(ledger) ? State.ENDED : null;
      case CANCEL -> isWaiting || runsHere(ledger) ? State.ENDED : null;
      case RESUME -> state == State.SUSPENDED ? State.READY : null;
      case REVIVE -> state == State.ENDED ? State.READY : null;
      case JOIN -> state == State.FREED ? null : state;
      case FREE -> isWaiting || state == State.ENDED ? State.FREED : null;
    };
  }

  private boolean runsHere(Ledger ledger) {
    if (nest == null) {
      return false;
    }
    Nest here = recorder.ledgers.nest(ledger);
    recorder.ledgers.release(ledger, here);
    return here == nest;
  }

  private void apply(TaskEvent event, State next, Ledger ledger, Phase phase) {
    Period period = phase.period();
    Object lastWorker = worker;
    boolean isSliceEvent = (state == State.RUNNING) != (next == State.RUNNING);
    long time = isSliceEvent ? ledger.readClocks(period) : 0;
    if (isSliceEvent) {
      openOrClose(ledger, time);
    }
    state = next;
    ledger.count(event);
    if (period == null || !period.isDetailed) {
      return;
    }
    if (event == TaskEvent.CREATE || event == TaskEvent.FREE) {
      ledger.readWall(period);
    }
    History kept = history;
    if (kept == null || kept.periodId != period.id) {
      kept = new History(period.id);
      history = kept;
    }
    long cpu = ledger.knowsCpu(period) ? time : History.UNSEEN;
    kept.begin();
    try {
      kept.respect(phase.cut());
      kept.note(event, ledger.wall());
      if (event == TaskEvent.RUN) {
        kept.open(ledger.wall(), cpu, lastWorker == null, lastWorker != worker);
      } else if (isSliceEvent) {
        kept.close(ledger.wall(), cpu);
      }
    } finally {
      kept.end();
    }
    if (event == TaskEvent.FREE) {
      kept.isComplete = true;
    }
  }

  private void openOrClose(Ledger ledger, long time) {
    Nest open = nest;
    if (open == null) {
      Nest here = recorder.ledgers.nest(ledger);
      mark = ledger.open(here, time);
      nest = here;
      worker = ledger.owner == null ? recorder : here;
    } else {
      ledger.close(open, mark, time);
      recorder.ledgers.release(ledger, open);
      nest = null;
    }
  }
}
