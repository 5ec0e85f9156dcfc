package dev.xstats.cli.read;

import dev.xstats.cli.model.CounterTrack;
import dev.xstats.cli.model.EventDetails;
import dev.xstats.cli.model.SpanName;
import org.jspecify.annotations.Nullable;

/** What a described track of a Perfetto file stands for. */
sealed interface PerfettoTrack {
  /** A process before its start event, which says what rank it is. */
  record Unstarted(TrackDescriptor descriptor) implements PerfettoTrack {}

  record OfRank(RankState rank) implements PerfettoTrack {}

  record OfThread(RankState rank, ThreadEmitter thread) implements PerfettoTrack {}

  record Counter(CounterTrack series) implements PerfettoTrack {}

  /** A track that a later release has added. */
  record Unknown() implements PerfettoTrack {}

  /** A lane of the JVM's pauses. It holds one at a time. */
  final class Pauses implements PerfettoTrack {
    final RankState rank;

    /** Null unless one has begun. */
    @Nullable String cause;

    long start;

    Pauses(RankState rank) {
      this.rank = rank;
    }
  }

  /** A lane of spans that are apart from their thread's stack. It holds one at a time. */
  final class Timers implements PerfettoTrack {
    private record Open(long start, SpanName name, EventDetails details) {}

    final RankState rank;
    private final ThreadEmitter thread;
    private @Nullable Open open;

    Timers(RankState rank, ThreadEmitter thread) {
      this.rank = rank;
      this.thread = thread;
    }

    void begin(long time, SpanName name, EventDetails details) {
      end(time, false);
      open = new Open(time, name, details);
    }

    /** Ends the open span, and returns whether there was one. */
    boolean end(long time, boolean finished) {
      if (open == null) {
        return false;
      }
      thread.overlap(open.start(), time, finished, open.name(), open.details());
      open = null;
      return true;
    }
  }
}
