package dev.xstats.task;

/** The histories of a period. One is folded and dropped once its task is freed or collected. */
final class Histories {
  private final class Entry extends Roll.Entry<ReportedTask> {
    final History history;

    Entry(ReportedTask task, History history) {
      super(task);
      this.history = history;
    }

    @Override
    boolean retire(int stripe) {
      boolean isOver = history.isComplete || refersTo(null);
      if (isOver) {
        History.fold(history.slots, History.UNSEEN, retired[stripe]);
      }
      return isOver;
    }
  }

  private final Roll<ReportedTask, Entry> roll = new Roll<>();
  private final long[][] retired = new long[Roll.STRIPES][Folds.SIZE];

  void add(ReportedTask task, History history) {
    roll.add(new Entry(task, history));
  }

  /** Runs {@code reader} while no history is retired. */
  void hold(Runnable reader) {
    roll.sweepAndHold(reader);
  }

  /** Adds every history, as it was at a cut that was announced within {@link #hold}. */
  void foldInto(long[] folds, long cut, long now) {
    for (long[] stripe : retired) {
      Folds.addAll(folds, stripe);
    }
    roll.forEach(entry -> History.fold(entry.history.at(cut), now, folds));
  }
}
