package dev.xstats.task;

import dev.xstats.model.TaskFigure;
import dev.xstats.model.TaskReading;
import java.util.ArrayList;
import java.util.List;

/**
 * Groups one snapshot's per-thread counters into worker and non-worker columns, and makes the
 * reading.
 */
final class ReadingBuilder {
  private final Period period;
  private final long snapshot;
  private final List<WorkerColumn> workers;
  private final WorkerColumn external = new WorkerColumn("other threads");

  ReadingBuilder(Period period, long snapshot, List<WorkerCounters> threads) {
    this.period = period;
    this.snapshot = snapshot;
    workers = new ArrayList<>(period.ended.workers);
    external.add(period.ended.others);
    WorkerColumn virtual = new WorkerColumn("virtual threads");
    for (WorkerCounters counters : threads) {
      WorkerColumn column = WorkerColumn.of(counters, counters.copyAt(snapshot), period);
      if (counters.owner == null) {
        virtual.add(column);
      } else {
        place(column);
      }
    }
    place(virtual);
    workers.sort(WorkerColumn.BY_FIRST_SLICE);
    place(period.ended.furtherWorkers);
  }

  private void place(WorkerColumn column) {
    if (column.ranTasks()) {
      workers.add(column);
    } else {
      external.add(column);
    }
  }

  TaskReading read(String name, long snapshotNanos) {
    WorkerColumn all = new WorkerColumn("");
    all.add(external);
    workers.forEach(all::add);
    long[] total = all.slots;
    // An event that just missed the announcement may have read the clock after the reader.
    long now = Math.max(snapshotNanos, total[WorkerCounters.WALL]);
    if (period.isDetailed) {
      period.histories.addTo(total, snapshot, now);
      addCountsOfWatchedTasks(total);
    }
    return new TaskReading(
        name,
        period.isDetailed,
        period.cpu != null,
        now,
        workers.stream().map(worker -> worker.asWorker(period, now)).toList(),
        external.asExternal(total[WorkerCounters.FOUND_CANCELLED]),
        FigureTotals.read(total),
        total[WorkerCounters.OUT_OF_ORDER],
        total[WorkerCounters.UNOBSERVED]);
  }

  private static void addCountsOfWatchedTasks(long[] total) {
    long ran = total[WorkerCounters.RAN_ONCE];
    long neverRan = total[WorkerCounters.NEVER_RAN];
    FigureTotals.addEach(total, TaskFigure.REVIVALS, 0, ran + neverRan);
    FigureTotals.addEach(total, TaskFigure.YIELDS, 0, ran + neverRan);
    FigureTotals.addEach(total, TaskFigure.SUSPENSIONS, 0, ran + neverRan);
    FigureTotals.addEach(total, TaskFigure.WORKER_CHANGES, 0, neverRan);
    FigureTotals.addEach(total, TaskFigure.WORKER_CHANGES, 1, ran);
  }
}
