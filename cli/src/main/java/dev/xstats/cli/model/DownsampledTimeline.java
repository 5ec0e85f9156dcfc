package dev.xstats.cli.model;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A timeline downsampled to what a chart can show. Times are nanoseconds from the summary's start.
 *
 * @param resolution what lasts at least this long is exact; shorter intervals are merged into
 *     slices
 * @param paths the call paths of the slices, each after its parent; the first is the empty one
 * @param longest the longest span of each name that has one
 * @param timers the longest of the spans that are on no stack
 */
public record DownsampledTimeline(
    TimelineSummary summary,
    long resolution,
    List<CallPath> paths,
    List<Lane> lanes,
    Map<SpanName, Span> longest,
    SlowCall.Found slow,
    @Nullable CriticalPath criticalPath,
    List<Span> timers,
    List<Mark> marks,
    List<Track> tracks) {

  /** A span inside those of another path. The empty path has no name. */
  public record CallPath(int parent, @Nullable SpanName name) {}

  /**
   * A thread, as slices that follow each other from {@code start}. Each slice has a length, the
   * path that dominates it, and the percentage of it for which the thread was busy.
   */
  public record Lane(
      TimelineSummary.ThreadUse use,
      long start,
      List<Long> lengths,
      List<Integer> paths,
      List<Integer> busy) {}

  /** One span, on the lane at that place in the list. */
  public record Span(int lane, SpanName name, long start, long length) {
    public static final Comparator<Span> SHORTEST_FIRST =
        Comparator.comparingLong(Span::length).thenComparingLong(span -> -span.start());

    public long end() {
      return start + length;
    }
  }

  /** An instant on a lane. */
  public record Mark(int lane, long time, String text) {}

  /** A rank's counter, in those steps of time that have values. */
  public record Track(int rank, CounterTrack counter, List<Step> steps) {}

  /** The values from {@code time} until the next step. */
  public record Step(long time, double min, double max, double last) {}
}
