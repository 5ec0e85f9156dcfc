package dev.xstats.cli.read;

import dev.xstats.cli.model.CounterTrack;
import dev.xstats.cli.model.EventDetails;
import dev.xstats.cli.model.SpanName;
import org.jspecify.annotations.Nullable;

/** What a described track of a Perfetto file stands for. */
sealed interface PerfettoTrack {
  /** A process before its start event, which says what rank it is. */
  record Unstarted(TrackDescriptor descriptor) implements PerfettoTrack {}

  record OfRank(RankFeed rank) implements PerfettoTrack {}

  record OfThread(RankFeed rank, ThreadFeed thread) implements PerfettoTrack {}

  record Counter(CounterTrack series) implements PerfettoTrack {}

  /** A track that a later release has added. */
  record Unknown() implements PerfettoTrack {}

  /** A lane of spans that are apart from their thread's stack. It holds one at a time. */
  final class Timers implements PerfettoTrack {
    private record Open(long start, SpanName name, EventDetails details) {}

    final RankFeed rank;
    private final ThreadFeed thread;
    private @Nullable Open open;

    Timers(RankFeed rank, ThreadFeed thread) {
      this.rank = rank;
      this.thread = thread;
    }

    void begin(long time, SpanName name, EventDetails details) {
      end(time, false);
      open = new Open(time, name, details);
    }

    /** Says whether there was a span to end. */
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
