package dev.xstats.task;

import dev.xstats.model.TaskEvent;
import dev.xstats.model.TaskFigure;
import java.util.Arrays;

/** What one scheduler's task has done in one detailed period. */
final class TaskHistory extends VersionedCounters {
  /** For a time that was not seen. */
  static final long UNSEEN = -1;

  private static final int CREATED = 0;
  private static final int FIRST_RUN = 1;
  private static final int LAST_FINISH = 2;
  private static final int FREED = 3;
  private static final int OPEN_SINCE = 4;
  private static final int ELAPSED = 5;
  private static final int EVENTS = 6;
  private static final int CPU_SINCE = 7;
  private static final int CPU = 8;
  private static final int CPU_UNKNOWN = 9;
  private static final int REVIVALS = 10;
  private static final int YIELDS = 11;
  private static final int SUSPENSIONS = 12;
  private static final int WORKER_CHANGES = 13;

  final int periodId;

  /** Set after the last update. */
  volatile boolean isComplete;

  TaskHistory(int periodId) {
    super(WORKER_CHANGES + 1);
    this.periodId = periodId;
    Arrays.fill(slots, CREATED, EVENTS, UNSEEN);
  }

  void note(TaskEvent event, long wall) {
    slots[EVENTS]++;
    switch (event) {
      case CREATE -> slots[CREATED] = wall;
      case FINISH -> slots[LAST_FINISH] = wall;
      case FREE -> slots[FREED] = wall;
      case REVIVE -> slots[REVIVALS]++;
      case YIELD -> slots[YIELDS]++;
      case SUSPEND -> slots[SUSPENSIONS]++;
      case RUN, JOIN, CANCEL, RESUME -> {}
    }
  }

  void open(long wall, long cpu, boolean isFirstRun, boolean changesWorker) {
    slots[OPEN_SINCE] = wall;
    slots[CPU_SINCE] = cpu;
    slots[WORKER_CHANGES] += changesWorker ? 1 : 0;
    if (isFirstRun) {
      slots[FIRST_RUN] = wall;
    }
  }

  /** A slice whose opening was not seen counts from 0, the start of the period. */
  void close(long wall, long cpu) {
    slots[ELAPSED] = Math.max(0, slots[ELAPSED]) + wall - Math.max(0, slots[OPEN_SINCE]);
    slots[OPEN_SINCE] = UNSEEN;
    slots[CPU] += cpu - slots[CPU_SINCE];
    slots[CPU_UNKNOWN] |= cpu == UNSEEN ? 1 : 0;
  }

  /**
   * Adds a history's figures to {@code totals}. An open slice counts until {@code now}, if that is
   * known.
   */
  static void addTo(long[] slots, long now, long[] totals) {
    if (slots[EVENTS] == 0) {
      return;
    }
    if (slots[OPEN_SINCE] != UNSEEN) {
      long earlier = Math.max(0, slots[ELAPSED]);
      addSpan(totals, TaskFigure.EXECUTION_TIME, slots[OPEN_SINCE], now, earlier);
    } else if (slots[ELAPSED] != UNSEEN) {
      FigureTotals.add(totals, TaskFigure.EXECUTION_TIME, slots[ELAPSED]);
      if (slots[CPU_UNKNOWN] == 0) {
        FigureTotals.add(totals, TaskFigure.CPU_TIME, slots[CPU]);
      }
    }
    addSpan(totals, TaskFigure.DELAY, slots[CREATED], slots[FIRST_RUN], 0);
    addSpan(totals, TaskFigure.ACTIVE_TIME, slots[FIRST_RUN], slots[LAST_FINISH], 0);
    addSpan(totals, TaskFigure.COMPLETION_TIME, slots[CREATED], slots[LAST_FINISH], 0);
    addSpan(totals, TaskFigure.LIFETIME, slots[CREATED], slots[FREED], 0);
    FigureTotals.add(totals, TaskFigure.REVIVALS, slots[REVIVALS]);
    FigureTotals.add(totals, TaskFigure.YIELDS, slots[YIELDS]);
    FigureTotals.add(totals, TaskFigure.SUSPENSIONS, slots[SUSPENSIONS]);
    FigureTotals.add(totals, TaskFigure.WORKER_CHANGES, slots[WORKER_CHANGES]);
  }

  private static void addSpan(long[] totals, TaskFigure figure, long from, long to, long extra) {
    if (from != UNSEEN && to != UNSEEN) {
      FigureTotals.add(totals, figure, extra + Math.max(0, to - from));
    }
  }
}
