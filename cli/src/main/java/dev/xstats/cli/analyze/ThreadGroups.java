package dev.xstats.cli.analyze;

import dev.xstats.cli.model.TimelineThread;
import java.util.HashMap;
import java.util.Map;

/**
 * Groups the lanes of a rank's virtual threads into one thread, since it is chance which lane each
 * borrows.
 */
final class ThreadGroups {
  private final Map<Integer, TimelineThread> firstLanes = new HashMap<>();

  /** The thread itself or, for a lane, the first lane of its rank that was asked about. */
  TimelineThread firstOfGroup(TimelineThread thread) {
    return thread.isLane() ? firstLanes.computeIfAbsent(thread.rank(), rank -> thread) : thread;
  }
}
