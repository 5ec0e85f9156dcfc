package dev.xstats.cli.analyze;

import dev.xstats.cli.model.EventDetails;
import dev.xstats.cli.model.MessageSummary;
import dev.xstats.cli.model.SpanName;
import dev.xstats.cli.model.TimelineListener;
import dev.xstats.cli.model.TimelineRank;
import dev.xstats.cli.model.TimelineThread;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A first pass over a timeline, which gathers what an export must know before it writes an event.
 */
public final class TimelinePrescan implements TimelineListener, AutoCloseable {
  private final List<TimelineThread> threads = new ArrayList<>();
  private final List<Progress> progress = new ArrayList<>();
  private final List<SpanName> names = new ArrayList<>();
  private final Map<SpanName, Integer> nameIndexes = new HashMap<>();
  private final LinkPlan links = new LinkPlan();
  private long origin = Long.MAX_VALUE;
  private long firstTime = Long.MAX_VALUE;
  private long end;
  private int size;

  @Override
  public void rank(TimelineRank rank) {
    origin = Math.min(origin, rank.origin());
    size = Math.max(size, Math.max(rank.size(), rank.number() + 1));
  }

  @Override
  public void thread(TimelineThread thread) {
    threads.add(thread);
    progress.add(new Progress());
  }

  @Override
  public void begin(TimelineThread thread, long time, SpanName name, EventDetails details) {
    progress.get(thread.index()).stack.add(name);
  }

  @Override
  public void end(TimelineThread thread, long time, boolean finished, EventDetails details) {
    List<SpanName> stack = progress.get(thread.index()).stack;
    stack.remove(stack.size() - 1);
  }

  @Override
  public void send(TimelineThread thread, long time, long link, long bytes, EventDetails details) {
    links.addSend(link, time, thread.index(), progress.get(thread.index()).nextSerial(), bytes);
  }

  @Override
  public void receive(TimelineThread thread, long time, long link, EventDetails details) {
    List<SpanName> stack = progress.get(thread.index()).stack;
    int span = stack.isEmpty() ? LinkPlan.NONE : indexOf(stack.get(stack.size() - 1));
    links.addReceive(link, time, thread.index(), span);
  }

  @Override
  public void threadEnd(TimelineThread thread, long first, long last) {
    firstTime = Math.min(firstTime, first);
    end = Math.max(end, last);
  }

  /**
   * Joins the sends to their receives, once every file has been read. Returns the clock skew, if
   * there is any.
   */
  public MessageSummary.@Nullable Skew finish() {
    return links.join().finish(threads);
  }

  /** When the first rank started, or the time of an event before that. */
  public long start() {
    return Math.min(origin, firstTime);
  }

  /** The time of the first event of any thread. */
  public long firstTime() {
    return Math.min(firstTime, lastTime());
  }

  public long lastTime() {
    return Math.max(start(), end);
  }

  /** The number of ranks in the job. */
  public int size() {
    return size;
  }

  /** The threads, in the order of their indexes. */
  public List<TimelineThread> threads() {
    return Collections.unmodifiableList(threads);
  }

  /** What is known of the next send or receive of the second pass. */
  public LinkPlan.Step nextLink(long link) {
    return links.next(link);
  }

  /** The innermost span around the first receive of a send, or null. */
  public @Nullable SpanName receivingSpan(LinkPlan.Step send) {
    return send.receivingSpan() == LinkPlan.NONE ? null : names.get(send.receivingSpan());
  }

  @Override
  public void close() {
    links.close();
  }

  private int indexOf(SpanName name) {
    return nameIndexes.computeIfAbsent(
        name,
        absent -> {
          names.add(name);
          return names.size() - 1;
        });
  }

  private static final class Progress {
    final List<SpanName> stack = new ArrayList<>(0);
    private int sends;

    int nextSerial() {
      return sends++ & Integer.MAX_VALUE;
    }
  }
}
