package dev.xstats.cli.analyze;

import dev.xstats.cli.model.EventDetails;
import dev.xstats.cli.model.SlowCall;
import dev.xstats.cli.model.SpanKind;
import dev.xstats.cli.model.SpanName;
import dev.xstats.cli.model.SpanTotal;
import dev.xstats.cli.model.TimelineListener;
import dev.xstats.cli.model.TimelineRank;
import dev.xstats.cli.model.TimelineSummary;
import dev.xstats.cli.model.TimelineThread;
import dev.xstats.output.PerfettoFormat;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the longest slow calls of a timeline in one pass and bounded memory. A slow span makes
 * those around it slow too, so one of those counts only for its own time; but one that did little
 * else stands for the span inside it, since it is the call that a user knows.
 */
public final class SlowCallFinder implements TimelineListener {
  private static final int TIMES_THE_MEAN = 5;
  private static final int MOST_PARTS = 5;
  private static final int MOST_CALLERS = 16;
  private static final Comparator<Candidate> BY_LENGTH =
      Comparator.<Candidate>comparingLong(each -> each.head.length)
          .thenComparingLong(each -> -each.head.start);

  /** A span of a thread's stack, or a timer. */
  private static final class Node {
    final TimelineThread thread;
    final @Nullable Node caller;
    final SpanName name;
    final long start;
    long threadId;
    long length;
    long cpuNanos = -1;
    boolean isOpen;
    List<EventDetails.Argument> annotations = List.of();

    /** The time of the spans directly inside it, by name; null while there are none. */
    @Nullable Map<SpanName, Long> inner;

    /** The part of that which is idle, or is listed by itself. */
    long explained;

    /** The longest of those, which this span may yet stand for. */
    @Nullable Candidate longest;

    Node(TimelineThread thread, @Nullable Node caller, SpanName name, long start) {
      this.thread = thread;
      this.caller = caller;
      this.name = name;
      this.start = start;
      threadId = caller != null ? caller.threadId : thread.id();
    }
  }

  /** A slow span, with the span inside it that it stands for, if any. */
  private record Candidate(Node head, @Nullable Candidate within) {
    List<Node> chain() {
      return Stream.iterate(this, Objects::nonNull, Candidate::within)
          .map(Candidate::head)
          .toList();
    }
  }

  private final TimelineSummary summary;
  private final long threshold;
  private final int limit;
  private final Map<SpanName, Long> leastSlow = new HashMap<>();
  private final List<@Nullable Node> innermost = new ArrayList<>();
  private final Greatest<Candidate> candidates;

  private final SlowCallEvidence evidence;
  private boolean isEstimate;
  private String wantedName = "";

  /** By thread, the last slow span that ended, and a slow timer that the next may yet repeat. */
  private final Map<TimelineThread, Node> lastSlow = new HashMap<>();

  private final Map<TimelineThread, Node> heldTimers = new HashMap<>();

  /**
   * Takes the result of a first pass.
   *
   * @param threshold 0 for the timeline's own or, if it has none, five times the mean of a name
   */
  public SlowCallFinder(TimelineSummary summary, long threshold, int limit) {
    this.summary = summary;
    this.threshold = Math.max(threshold, summary.threshold());
    this.limit = limit;
    evidence = new SlowCallEvidence(summary.threshold() > 0);
    candidates = new Greatest<>(limit, BY_LENGTH);

    for (SpanTotal total : summary.spans()) {
      if (total.calls() > 0) {
        leastSlow.put(
            total.name(),
            (long) (TIMES_THE_MEAN * (double) total.total() / (double) total.calls()) + 1);
      }
    }
  }

  /** Takes only the spans whose names contain this text, in any letter case. */
  public void takeOnly(String text) {
    wantedName = text.toLowerCase(Locale.ROOT);
  }

  private boolean isWanted(SpanName name) {
    return name.text().toLowerCase(Locale.ROOT).contains(wantedName);
  }

  private boolean isSlow(Node span, long nanos) {
    return span.name.kind() != SpanKind.IDLE
        && span.start + span.length >= summary.start()
        && nanos >= (threshold > 0 ? threshold : leastSlow.getOrDefault(span.name, Long.MAX_VALUE));
  }

  @Override
  public void rank(TimelineRank rank) {
    isEstimate |= rank.fact(PerfettoFormat.TICK) > 0;
  }

  @Override
  public void note(TimelineRank rank, long time, String text, EventDetails details) {
    evidence.note(rank, time, text, details);
  }

  @Override
  public void pause(TimelineRank rank, long start, long end, String cause) {
    evidence.pause(new SlowCall.Pause(rank.number(), start, end - start, cause));
  }

  @Override
  public void thread(TimelineThread thread) {
    innermost.add(null);
  }

  @Override
  public void begin(TimelineThread thread, long time, SpanName name, EventDetails details) {
    Node span = new Node(thread, innermost.get(thread.index()), name, time);
    span.cpuNanos = details.cpuNanos();
    if (thread.isLane() && details.find(PerfettoFormat.THREAD) instanceof Long id) {
      span.threadId = id;
    }
    innermost.set(thread.index(), span);
  }

  @Override
  public void end(TimelineThread thread, long time, boolean finished, EventDetails details) {
    Node span = Objects.requireNonNull(innermost.get(thread.index()));
    Node caller = span.caller;
    innermost.set(thread.index(), caller);
    span.length = time - span.start;
    span.isOpen = !finished;
    span.annotations = details.arguments();
    span.cpuNanos =
        span.cpuNanos < 0 || details.cpuNanos() < 0 ? -1 : details.cpuNanos() - span.cpuNanos;
    evidence.ended(thread.rank(), span.threadId, span.name, time, finished);
    Candidate own = candidateFor(span);
    if (own != null && isWanted(span.name)) {
      lastSlow.put(thread, span);
      heldTimers.computeIfPresent(thread, (same, timer) -> repeats(timer, span) ? null : timer);
    }
    if (caller == null) {
      offer(own);
      return;
    }
    caller.inner = caller.inner != null ? caller.inner : new HashMap<>(4);
    caller.inner.merge(span.name, span.length, Long::sum);
    caller.explained +=
        own != null || span.name.kind() == SpanKind.IDLE ? span.length : span.explained;
    Candidate other = caller.longest;
    boolean isLongest = own != null && (other == null || span.length > other.head.length);
    caller.longest = isLongest ? own : other;
    offer(isLongest ? other : own);
  }

  private @Nullable Candidate candidateFor(Node span) {
    Candidate within = span.longest;
    span.longest = null;
    if (within != null
        && isSlow(span, span.length)
        && span.length - within.head.length <= Math.max(threshold, span.length / 10)) {
      return new Candidate(span, within);
    }
    offer(within);
    return isSlow(span, span.length - span.explained) ? new Candidate(span, null) : null;
  }

  private void offer(@Nullable Candidate candidate) {
    if (candidate != null
        && (wantedName.isEmpty()
            || candidate.chain().stream().anyMatch(span -> isWanted(span.name)))) {
      candidates.offer(candidate);
    }
  }

  @Override
  public void overlap(
      TimelineThread thread,
      long start,
      long end,
      boolean finished,
      SpanName name,
      EventDetails details) {
    Node timer = new Node(thread, null, name, start);
    timer.length = end - start;
    timer.isOpen = !finished;
    timer.annotations = details.arguments();
    if (isSlow(timer, timer.length) && !repeats(timer, lastSlow.get(thread))) {
      Node earlier = heldTimers.put(thread, timer);
      if (earlier != null) {
        offer(new Candidate(earlier, null));
      }
    }
  }

  /** The slow calls, once the whole timeline has been read. */
  public SlowCall.Found finish() {
    heldTimers.values().forEach(timer -> offer(new Candidate(timer, null)));
    List<SlowCall> calls =
        new ArrayList<>(candidates.greatestFirst().stream().map(this::describe).toList());
    List<SlowCall> hung =
        evidence.stillOpen(summary).stream().filter(call -> isWanted(call.name())).toList();
    calls.addAll(hung);
    long count = candidates.offered() + hung.size();
    calls.sort(Comparator.comparingLong(SlowCall::length).reversed());
    return new SlowCall.Found(
        calls.stream().limit(limit).toList(), count, threshold, evidence.pauses(), isEstimate);
  }

  /** Whether a timer only repeats a call. */
  private static boolean repeats(Node timer, @Nullable Node call) {
    if (call == null) {
      return false;
    }
    long shared =
        Math.min(call.start + call.length, timer.start + timer.length)
            - Math.max(call.start, timer.start);
    return (double) shared >= 0.7 * (double) Math.max(call.length, timer.length);
  }

  private SlowCall describe(Candidate candidate) {
    Node head = candidate.head;
    List<Node> chain = candidate.chain();
    List<Node> callers =
        Stream.iterate(head.caller, Objects::nonNull, each -> each.caller).toList();
    Set<String> names =
        head.name.kind() == SpanKind.TIMER
            ? Set.of()
            : chain.stream().map(each -> each.name.text()).collect(Collectors.toSet());
    List<EventDetails.Argument> annotations =
        Stream.concat(chain.stream(), callers.stream().limit(MOST_CALLERS))
            .flatMap(each -> each.annotations.stream())
            .distinct()
            .toList();
    return evidence.explain(
        new SlowCall(
            head.thread,
            head.threadId,
            head.name,
            head.start,
            head.length,
            head.isOpen,
            head.cpuNanos,
            SlowCall.Cause.UNKNOWN,
            annotations,
            callers.stream().limit(MOST_CALLERS).map(each -> each.name).toList(),
            inside(chain),
            List.of(),
            null),
        names);
  }

  private static List<SlowCall.Part> inside(List<Node> chain) {
    Map<SpanName, Long> parts = new LinkedHashMap<>();
    parts.put(chain.get(0).name, chain.get(0).length);
    for (Node span : chain) {
      if (span.inner != null) {
        span.inner.forEach(
            (name, nanos) -> {
              parts.merge(span.name, -nanos, Long::sum);
              parts.merge(name, nanos, Long::sum);
            });
      }
    }
    return parts.entrySet().stream()
        .filter(part -> part.getValue() > 0)
        .sorted(Map.Entry.<SpanName, Long>comparingByValue().reversed())
        .limit(MOST_PARTS)
        .map(part -> new SlowCall.Part(part.getKey(), part.getValue()))
        .toList();
  }
}
