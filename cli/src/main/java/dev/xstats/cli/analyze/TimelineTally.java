package dev.xstats.cli.analyze;

import dev.xstats.cli.model.EventDetails;
import dev.xstats.cli.model.HeapBudget;
import dev.xstats.cli.model.SpanName;
import dev.xstats.cli.model.SpanTotal;
import dev.xstats.cli.model.TimelineListener;
import dev.xstats.cli.model.TimelineRank;
import dev.xstats.cli.model.TimelineSummary;
import dev.xstats.cli.model.TimelineSummary.ThreadUse;
import dev.xstats.cli.model.TimelineThread;
import dev.xstats.output.PerfettoFormat;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Sums a timeline as it streams by. Memory grows with threads and names, but not with events. */
public final class TimelineTally implements TimelineListener, AutoCloseable {
  private final HeapBudget budget;
  private final boolean spansByThread;
  private final List<TimelineThread> threads = new ArrayList<>();
  private final List<@Nullable ThreadTally> running = new ArrayList<>();
  private final List<ThreadUse> uses = new ArrayList<>();
  private final Map<SpanName, SpanTotal> spans = new HashMap<>();
  private final List<WaitTracker> waits = new ArrayList<>();
  private final LinkJoin links = new LinkJoin();

  /**
   * When each rank's record is complete from: its start or, in ring mode, the last event that was
   * overwritten.
   */
  private final Map<Integer, Long> completeSince = new HashMap<>();

  private long start = Long.MAX_VALUE;
  private long end;
  private long threshold;

  /** With {@code spansByThread}, each thread's own span totals are kept too. */
  public TimelineTally(HeapBudget budget, boolean spansByThread) {
    this.budget = budget;
    this.spansByThread = spansByThread;
  }

  @Override
  public void rank(TimelineRank rank) {
    completeSince.put(rank.number(), rank.origin());
    threshold = Math.max(threshold, rank.fact(PerfettoFormat.THRESHOLD));
  }

  @Override
  public void note(TimelineRank rank, long time, String text, EventDetails details) {
    if (text.equals(PerfettoFormat.OVERWRITTEN_NOTE)) {
      completeSince.put(rank.number(), time);
    }
  }

  @Override
  public void thread(TimelineThread thread) {
    threads.add(thread);
    waits.add(new WaitTracker());
    running.add(new ThreadTally(budget, completeSince.getOrDefault(thread.rank(), 0L)));
  }

  @Override
  public void begin(TimelineThread thread, long time, SpanName name, EventDetails details) {
    tally(thread).begin(time, name, details.continued());
    waits.get(thread.index()).begin(time, name.kind());
  }

  @Override
  public void end(TimelineThread thread, long time, boolean finished, EventDetails details) {
    tally(thread).end(time, finished);
    waits.get(thread.index()).end(time);
  }

  @Override
  public void overlap(
      TimelineThread thread,
      long from,
      long to,
      boolean finished,
      SpanName name,
      EventDetails details) {
    tally(thread).overlap(to - from, finished, name);
  }

  @Override
  public void send(TimelineThread thread, long time, long link, long bytes, EventDetails details) {
    long unused = waits.get(thread.index()).message(time);
    links.add(link, true, time, thread.index(), bytes);
  }

  @Override
  public void receive(TimelineThread thread, long time, long link, EventDetails details) {
    links.add(link, false, time, thread.index(), waits.get(thread.index()).message(time));
  }

  @Override
  public void records(TimelineThread thread, SortedMap<Integer, Long> countsByCode) {
    if (spansByThread) {
      budget.take((long) countsByCode.size() * ThreadTally.CELL_BYTES);
      tally(thread).setRecords(countsByCode);
    }
  }

  @Override
  public void threadEnd(TimelineThread thread, long first, long last) {
    ThreadTally tally = tally(thread);
    start = Math.min(start, tally.clip(first));
    end = Math.max(end, last);
    running.set(thread.index(), null);
    List<SpanTotal> own = tally.spans();
    own.forEach(span -> spans.merge(span.name(), span, SpanTotal::plus));
    uses.add(tally.use(thread, spansByThread ? sorted(own) : List.of()));
    if (!spansByThread) {
      budget.giveBack((long) own.size() * ThreadTally.CELL_BYTES);
    }
  }

  /** The summary, once every file has been read. */
  public TimelineSummary finish(int mostRoutes) {
    uses.sort(Comparator.comparing(ThreadUse::thread, TimelineThread.ORDER));
    int last =
        IntStream.range(0, waits.size())
            .boxed()
            .max(Comparator.comparingLong(index -> waits.get(index).last))
            .orElse(-1);
    try (RouteTally routes = new RouteTally(threads);
        PathWalk path = new PathWalk()) {
      MessageTally messages = new MessageTally(threads, routes, path);
      links.visit(messages);
      return new TimelineSummary(
          Math.min(start, end),
          end,
          threshold,
          uses,
          sorted(spans.values()),
          messages.finish(mostRoutes, last, last < 0 ? 0 : waits.get(last).last));
    }
  }

  @Override
  public void close() {
    links.close();
  }

  private ThreadTally tally(TimelineThread thread) {
    return Objects.requireNonNull(running.get(thread.index()));
  }

  private static List<SpanTotal> sorted(Collection<SpanTotal> spans) {
    return spans.stream().sorted(SpanTotal.MOST_SELF_TIME_FIRST).toList();
  }
}
