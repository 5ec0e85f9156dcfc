package dev.xstats.cli.model;

import dev.xstats.model.Histogram;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The messages of a timeline. Times are nanoseconds.
 *
 * @param receives includes those with no send, and each of a broadcast
 * @param routes those with the highest mean latency, highest first
 * @param skew null if no receive is earlier than its send
 * @param deliveries a limited number, those that ended the longest waits first
 * @param path the critical path's stretches, latest first; empty if no message is on it
 */
public record MessageSummary(
    long sends,
    long bytes,
    long receives,
    long neverReceived,
    long neverSent,
    Latency withinRanks,
    Latency betweenRanks,
    List<Route> routes,
    @Nullable Skew skew,
    List<Delivery> deliveries,
    List<Traffic> traffic,
    int ranksInAGroup,
    List<CriticalPath.Stretch> path) {
  /** The messages from one group of ranks to another. A group is given by its first rank. */
  public record Traffic(int from, int to, long count, long bytes) {}

  /** The times from send to receive. */
  public record Latency(long count, long min, double mean, long max, Histogram histogram) {
    public long percentile(double percent) {
      return histogram.percentile(percent, min, max);
    }
  }

  /** The latency from one thread to another. A lane stands for all those of its rank. */
  public record Route(TimelineThread from, TimelineThread to, long count, double sum, long max) {
    public double mean() {
      return sum / count;
    }
  }

  /** The receives that are earlier than their sends, and the one that is so by most. */
  public record Skew(long count, long worst, TimelineThread from, TimelineThread to) {}
}
