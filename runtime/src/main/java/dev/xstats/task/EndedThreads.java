package dev.xstats.task;

import java.util.ArrayList;
import java.util.List;

/**
 * What threads that ended in a period have left, in bounded memory. Only a holder of the recorder's
 * lock reaches it.
 */
final class EndedThreads {
  static final int MOST_COLUMNS = 256;

  final List<WorkerColumn> workers = new ArrayList<>();
  final WorkerColumn furtherWorkers = new WorkerColumn("further threads that have ended");
  final WorkerColumn others = new WorkerColumn("");

  void add(WorkerColumn column) {
    if (!column.ranTasks()) {
      others.add(column);
    } else if (workers.size() < MOST_COLUMNS) {
      workers.add(column);
    } else {
      furtherWorkers.add(column);
    }
  }
}
