package dev.xstats.cli.model;

import java.util.List;
import java.util.SortedMap;

/**
 * The totals of a timeline. Times are nanoseconds.
 *
 * @param start the time of the first event of any thread, as {@code end} is that of the last; but
 *     not before its rank's record is complete, so some spans may begin earlier
 * @param threshold the length under which spans were not recorded; 0 if all were
 * @param threads by rank and id
 * @param spans of all threads together, those with most self time first
 */
public record TimelineSummary(
    long start,
    long end,
    long threshold,
    List<ThreadUse> threads,
    List<SpanTotal> spans,
    MessageSummary messages) {

  /**
   * How a thread spent the run. A moment is paused, else idle, else busy, if a span of that sort is
   * anywhere on the stack.
   *
   * @param spans as for all threads; empty unless they were asked for
   * @param records by code, for a Projections log; else empty
   */
  public record ThreadUse(
      TimelineThread thread,
      long busy,
      long idle,
      long paused,
      List<SpanTotal> spans,
      SortedMap<Integer, Long> records) {}

  public long length() {
    return end - start;
  }
}
