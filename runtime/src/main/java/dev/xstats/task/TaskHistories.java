package dev.xstats.task;

/**
 * The histories of a period. Each is added to the totals and dropped once its task is freed or
 * collected.
 */
final class TaskHistories {
  private final class Entry extends WeakTaskList.Entry<ReportedTask> {
    final TaskHistory history;

    Entry(ReportedTask task, TaskHistory history) {
      super(task);
      this.history = history;
    }

    @Override
    boolean retire(int stripe) {
      boolean isOver = history.isComplete || refersTo(null);
      if (isOver) {
        TaskHistory.addTo(history.slots, TaskHistory.UNSEEN, retired[stripe]);
      }
      return isOver;
    }
  }

  private final WeakTaskList<ReportedTask, Entry> tasks = new WeakTaskList<>();
  private final long[][] retired = new long[WeakTaskList.STRIPES][FigureTotals.SIZE];

  void add(ReportedTask task, TaskHistory history) {
    tasks.add(new Entry(task, history));
  }

  /** Runs {@code reader} while no history is retired. */
  void hold(Runnable reader) {
    tasks.sweepAndHold(reader);
  }

  /** Adds every history, as it was at a snapshot that was announced within {@link #hold}. */
  void addTo(long[] totals, long snapshot, long now) {
    for (long[] stripe : retired) {
      FigureTotals.addAll(totals, stripe);
    }
    tasks.forEach(entry -> TaskHistory.addTo(entry.history.copyAt(snapshot), now, totals));
  }
}
