package dev.xstats.cli.analyze;

import dev.xstats.cli.model.TimelineThread;
import java.util.HashMap;
import java.util.Map;

/**
 * Which lane a virtual thread borrows is chance, so comparisons take a rank's lanes as one thread.
 */
final class ThreadGroups {
  private final Map<Integer, TimelineThread> firstLanes = new HashMap<>();

  /** The thread itself or, for a lane, the first lane of its rank that was asked about. */
  TimelineThread firstOfGroup(TimelineThread thread) {
    return thread.isLane() ? firstLanes.computeIfAbsent(thread.rank(), rank -> thread) : thread;
  }
}
