package dev.xstats.cli.analyze;

import dev.xstats.cli.model.Dialect;
import dev.xstats.cli.model.ThreadId;
import java.util.HashSet;
import java.util.Set;

/** Tracks which threads of a trace file are inside a region that is marked as internal. */
final class InternalRegions {
  private final RowBudget budget;
  // XStats does not order the lines of different threads, so a region can only be one thread's.
  private final Set<ThreadId> threadsInside = new HashSet<>();
  private boolean wholeFileInside;

  InternalRegions(RowBudget budget) {
    this.budget = budget;
  }

  void mark(Dialect dialect, ThreadId thread, boolean entered) {
    if (dialect == Dialect.GASNET) {
      wholeFileInside = entered;
    } else if (entered && threadsInside.add(thread)) {
      budget.take();
    } else if (!entered && threadsInside.remove(thread)) {
      budget.giveBack(1);
    }
  }

  boolean hides(ThreadId thread) {
    return wholeFileInside || (!threadsInside.isEmpty() && threadsInside.contains(thread));
  }

  void leaveAll() {
    budget.giveBack(threadsInside.size());
    threadsInside.clear();
    wholeFileInside = false;
  }
}
