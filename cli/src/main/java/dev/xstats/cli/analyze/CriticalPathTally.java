package dev.xstats.cli.analyze;

import dev.xstats.cli.model.CriticalPath;
import dev.xstats.cli.model.EventDetails;
import dev.xstats.cli.model.SpanName;
import dev.xstats.cli.model.TimelineListener;
import dev.xstats.cli.model.TimelineSummary;
import dev.xstats.cli.model.TimelineThread;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds, in a second pass, which spans the threads were in while the critical path was on them. */
public final class CriticalPathTally implements TimelineListener {
  private static final int LONGEST = 5_000;

  private record Place(int rank, @Nullable SpanName span) {}

  /** A thread that the path visits. */
  private static final class Visited {
    final Deque<CriticalPath.Stretch> ahead = new ArrayDeque<>();
    final Deque<SpanName> stack = new ArrayDeque<>();
    long time = -1;
  }

  private final List<CriticalPath.Stretch> stretches;
  private final long start;
  private final Map<Integer, Visited> threads = new HashMap<>();
  private final Map<Place, Long> nanos = new HashMap<>();

  /** Takes the result of the first pass. */
  public CriticalPathTally(TimelineSummary summary) {
    stretches = summary.messages().path();
    start = summary.start();
    stretches.forEach(
        stretch ->
            threads.computeIfAbsent(stretch.thread(), index -> new Visited()).ahead.push(stretch));
  }

  @Override
  public void begin(TimelineThread thread, long time, SpanName name, EventDetails details) {
    Visited visited = advance(thread, time);
    if (visited != null) {
      visited.stack.push(name);
    }
  }

  @Override
  public void end(TimelineThread thread, long time, boolean finished, EventDetails details) {
    Visited visited = advance(thread, time);
    if (visited != null) {
      visited.stack.pop();
    }
  }

  @Override
  public void send(TimelineThread thread, long time, long link, long bytes, EventDetails details) {
    advance(thread, time);
  }

  @Override
  public void receive(TimelineThread thread, long time, long link, EventDetails details) {
    advance(thread, time);
  }

  private @Nullable Visited advance(TimelineThread thread, long time) {
    Visited visited = threads.get(thread.index());
    if (visited == null || time <= visited.time) {
      return visited;
    }
    long from = Math.max(visited.time < 0 ? time : visited.time, start);
    visited.time = time;
    for (CriticalPath.Stretch next = visited.ahead.peek();
        next != null && next.start() < time;
        next = visited.ahead.peek()) {
      long shared = Math.min(time, next.end()) - Math.max(from, next.start());
      if (shared > 0) {
        nanos.merge(new Place(thread.rank(), visited.stack.peek()), shared, Long::sum);
      }
      if (next.end() > time) {
        break;
      }
      visited.ahead.pop();
    }
    return visited;
  }

  /** The path, once the timeline has been read again; null if no message is on it. */
  public @Nullable CriticalPath finish() {
    if (stretches.isEmpty()) {
      return null;
    }
    long inFlight = 0;
    Greatest<CriticalPath.Stretch> longest =
        new Greatest<>(
            LONGEST, Comparator.comparingLong(stretch -> stretch.end() - stretch.start()));
    for (int i = 0; i < stretches.size(); i++) {
      inFlight += i == 0 ? 0 : stretches.get(i - 1).start() - stretches.get(i).end();
      longest.offer(stretches.get(i));
    }
    List<CriticalPath.Part> parts =
        nanos.entrySet().stream()
            .map(
                each ->
                    new CriticalPath.Part(each.getKey().rank, each.getKey().span, each.getValue()))
            .sorted(
                Comparator.comparingLong((CriticalPath.Part part) -> -part.nanos())
                    .thenComparingInt(CriticalPath.Part::rank)
                    .thenComparing(part -> String.valueOf(part.span())))
            .toList();
    return new CriticalPath(
        parts,
        stretches.size() - 1,
        inFlight,
        stretches.get(stretches.size() - 1).start() == 0,
        longest.greatestFirst());
  }
}
