package dev.xstats.cli.model;

import org.jspecify.annotations.Nullable;

/**
 * A thread that is unlike the mean one. A lane stands for all those of its rank.
 *
 * @param distance in nanoseconds, with the self time of each span name as one dimension
 * @param above the name on which it is furthest above the mean, if any; {@code below} likewise
 */
public record Outlier(
    TimelineThread thread,
    double distance,
    @Nullable Difference above,
    @Nullable Difference below) {

  /** The thread's self time in spans of one name, and the mean thread's. */
  public record Difference(SpanName name, double own, double mean) {
    public double excess() {
      return own - mean;
    }
  }
}
