package dev.xstats.cli.model;

import java.util.Comparator;

/**
 * A thread of a timeline, a lane of virtual threads, or a processor of a Projections set.
 *
 * @param index counts from 0 in order of appearance, and is the same in each pass over the files
 * @param id Java's id of the thread; the lanes of a rank are -1, -2 and so on
 */
public record TimelineThread(int index, int rank, long id, String name) {
  /** The order of reports and exports. */
  public static final Comparator<TimelineThread> ORDER =
      Comparator.comparingInt(TimelineThread::rank)
          .thenComparing(TimelineThread::isLane)
          .thenComparingLong(thread -> thread.isLane() ? -thread.id() : thread.id())
          .thenComparingInt(TimelineThread::index);

  public boolean isLane() {
    return id < 0;
  }

  /**
   * The thread's id as reports show it, but {@code v} for any lane: a rank's virtual threads count
   * as one.
   */
  public String groupLabel() {
    return isLane() ? "v" : label();
  }

  /** The id as reports show it: {@code 17}, or {@code v2} for a lane. */
  public String label() {
    return isLane() ? "v" + -id : Long.toString(id);
  }
}
