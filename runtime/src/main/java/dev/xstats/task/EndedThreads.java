package dev.xstats.task;

import java.util.ArrayList;
import java.util.List;

/** What threads that ended in a period have left, in bounded memory. Its users take turns. */
final class EndedThreads {
  static final int MOST_COLUMNS = 256;

  final List<Column> workers = new ArrayList<>();
  final Column furtherWorkers = new Column("further threads that have ended");
  final Column others = new Column("");

  void add(Column column) {
    if (!column.ranTasks()) {
      others.add(column);
    } else if (workers.size() < MOST_COLUMNS) {
      workers.add(column);
    } else {
      furtherWorkers.add(column);
    }
  }
}
