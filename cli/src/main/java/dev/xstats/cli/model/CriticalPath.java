package dev.xstats.cli.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The chain of work and messages that set a run's length. Times are nanoseconds.
 *
 * @param parts its time on threads, most first
 * @param messages how often it passes from one thread to another
 * @param inFlight the time of those messages
 * @param isWhole false if it has only the end of a chain that is too long to keep
 * @param longest its longest stretches on one thread
 */
public record CriticalPath(
    List<Part> parts, int messages, long inFlight, boolean isWhole, List<Stretch> longest) {
  /** The time in the spans of one name on one rank; with no name, that in no span. */
  public record Part(int rank, @Nullable SpanName span, long nanos) {}

  /** A time for which the path stays on the thread with this index. */
  public record Stretch(int thread, long start, long end) {}

  public long length() {
    return inFlight + parts.stream().mapToLong(Part::nanos).sum();
  }
}
