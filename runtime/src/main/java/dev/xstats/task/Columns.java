package dev.xstats.task;

import dev.xstats.model.TaskFigure;
import dev.xstats.model.TaskReading;
import java.util.ArrayList;
import java.util.List;

/** Sorts the ledgers of one cut into workers and others, and makes the reading. */
final class Columns {
  private final Period period;
  private final long cut;
  private final List<Column> workers;
  private final Column external = new Column("other threads");

  Columns(Period period, long cut, List<Ledger> ledgers) {
    this.period = period;
    this.cut = cut;
    workers = new ArrayList<>(period.ended.workers);
    external.add(period.ended.others);
    Column virtual = new Column("virtual threads");
    for (Ledger ledger : ledgers) {
      Column column = Column.of(ledger, ledger.at(cut), period);
      if (ledger.owner == null) {
        virtual.add(column);
      } else {
        place(column);
      }
    }
    place(virtual);
    workers.sort(Column.BY_FIRST_SLICE);
    place(period.ended.furtherWorkers);
  }

  private void place(Column column) {
    if (column.ranTasks()) {
      workers.add(column);
    } else {
      external.add(column);
    }
  }

  TaskReading read(String name, long cutNanos) {
    Column all = new Column("");
    all.add(external);
    workers.forEach(all::add);
    long[] total = all.slots;
    // An event that just missed the announcement may have read the clock after the reader.
    long now = Math.max(cutNanos, total[Ledger.WALL]);
    if (period.isDetailed) {
      period.histories.foldInto(total, cut, now);
      foldCountsOfWatchedTasks(total);
    }
    return new TaskReading(
        name,
        period.isDetailed,
        period.cpu != null,
        now,
        workers.stream().map(worker -> worker.asWorker(period, now)).toList(),
        external.asExternal(total[Ledger.FOUND_CANCELLED]),
        Folds.read(total),
        total[Ledger.OUT_OF_ORDER],
        total[Ledger.UNOBSERVED]);
  }

  private static void foldCountsOfWatchedTasks(long[] total) {
    long ran = total[Ledger.RAN_ONCE];
    long neverRan = total[Ledger.NEVER_RAN];
    Folds.addEach(total, TaskFigure.REVIVALS, 0, ran + neverRan);
    Folds.addEach(total, TaskFigure.YIELDS, 0, ran + neverRan);
    Folds.addEach(total, TaskFigure.SUSPENSIONS, 0, ran + neverRan);
    Folds.addEach(total, TaskFigure.WORKER_CHANGES, 0, neverRan);
    Folds.addEach(total, TaskFigure.WORKER_CHANGES, 1, ran);
  }
}
