package dev.xstats.task;

import dev.xstats.model.TaskEvent;
import dev.xstats.model.TaskFigure;
import java.util.Arrays;

/** What one scheduler's task has done in one detailed period. */
final class History extends Sheet {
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

  History(int periodId) {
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

  /** Adds a history to {@code folds}. An open slice counts until {@code now}, if that is known. */
  static void fold(long[] slots, long now, long[] folds) {
    if (slots[EVENTS] == 0) {
      return;
    }
    if (slots[OPEN_SINCE] != UNSEEN) {
      long earlier = Math.max(0, slots[ELAPSED]);
      foldSpan(folds, TaskFigure.EXECUTION_TIME, slots[OPEN_SINCE], now, earlier);
    } else if (slots[ELAPSED] != UNSEEN) {
      Folds.add(folds, TaskFigure.EXECUTION_TIME, slots[ELAPSED]);
      if (slots[CPU_UNKNOWN] == 0) {
        Folds.add(folds, TaskFigure.CPU_TIME, slots[CPU]);
      }
    }
    foldSpan(folds, TaskFigure.DELAY, slots[CREATED], slots[FIRST_RUN], 0);
    foldSpan(folds, TaskFigure.ACTIVE_TIME, slots[FIRST_RUN], slots[LAST_FINISH], 0);
    foldSpan(folds, TaskFigure.COMPLETION_TIME, slots[CREATED], slots[LAST_FINISH], 0);
    foldSpan(folds, TaskFigure.LIFETIME, slots[CREATED], slots[FREED], 0);
    Folds.add(folds, TaskFigure.REVIVALS, slots[REVIVALS]);
    Folds.add(folds, TaskFigure.YIELDS, slots[YIELDS]);
    Folds.add(folds, TaskFigure.SUSPENSIONS, slots[SUSPENSIONS]);
    Folds.add(folds, TaskFigure.WORKER_CHANGES, slots[WORKER_CHANGES]);
  }

  private static void foldSpan(long[] folds, TaskFigure figure, long from, long to, long extra) {
    if (from != UNSEEN && to != UNSEEN) {
      Folds.add(folds, figure, extra + Math.max(0, to - from));
    }
  }
}
