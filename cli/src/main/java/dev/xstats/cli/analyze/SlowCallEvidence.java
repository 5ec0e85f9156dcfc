package dev.xstats.cli.analyze;

import dev.xstats.cli.model.EventDetails;
import dev.xstats.cli.model.SlowCall;
import dev.xstats.cli.model.SpanKind;
import dev.xstats.cli.model.SpanName;
import dev.xstats.cli.model.TimelineRank;
import dev.xstats.cli.model.TimelineSummary;
import dev.xstats.cli.model.TimelineThread;
import dev.xstats.output.PerfettoFormat;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a timeline's longest pauses and the looks at its oldest calls, and finds causes in them.
 */
final class SlowCallEvidence {
  private static final int MOST_PAUSES = 20_000;
  private static final int MOST_LOOKS = 5_000;

  private record Whose(int rank, long threadId) {}

  private record Seen(
      Whose whose,
      String threadName,
      boolean isLast,
      List<EventDetails.Argument> annotations,
      SlowCall.Look look) {}

  private final Greatest<SlowCall.Pause> pauses =
      new Greatest<>(MOST_PAUSES, Comparator.comparingLong(SlowCall.Pause::length));
  private final Greatest<Seen> looks =
      new Greatest<>(MOST_LOOKS, Comparator.comparingLong(seen -> seen.look.open()));

  /** By thread, the latest look, until a span is known to have ended since its call began. */
  private final Map<Whose, Seen> unanswered = new LinkedHashMap<>();

  private final Map<Whose, Long> latestEnds = new LinkedHashMap<>();
  private final Set<Integer> wholeRanks = new HashSet<>();
  private final boolean mayHang;
  private @Nullable List<SlowCall.Pause> allPauses;
  private @Nullable List<Seen> allLooks;

  /** Only where begins wait for their ends, {@code mayHang}, can a call be known by looks alone. */
  SlowCallEvidence(boolean mayHang) {
    this.mayHang = mayHang;
  }

  void pause(SlowCall.Pause pause) {
    pauses.offer(pause);
  }

  void note(TimelineRank rank, long time, String text, EventDetails details) {
    if (text.equals(PerfettoFormat.END_NOTE)) {
      wholeRanks.add(rank.number());
    } else if (text.equals(PerfettoFormat.STACK_NOTE)
        && details.find(PerfettoFormat.THREAD) instanceof Long id
        && details.find(PerfettoFormat.OPEN) instanceof Long open) {
      Seen seen =
          new Seen(
              new Whose(rank.number(), id),
              textOf(details, PerfettoFormat.THREAD_NAME),
              details.find(PerfettoFormat.LAST) != null,
              details.arguments().stream()
                  .filter(each -> !PerfettoFormat.RESERVED.contains(each.name()))
                  .toList(),
              new SlowCall.Look(
                  time,
                  textOf(details, PerfettoFormat.CALL),
                  open,
                  textOf(details, PerfettoFormat.STATE),
                  textOf(details, PerfettoFormat.LOCK),
                  textOf(details, PerfettoFormat.OWNER),
                  textOf(details, PerfettoFormat.STACK).lines().toList()));
      looks.offer(seen);
      if (mayHang && latestEnds.getOrDefault(seen.whose, 0L) <= time - open) {
        putBounded(unanswered, seen.whose, seen);
      }
    }
  }

  private static <V> void putBounded(Map<Whose, V> map, Whose key, V value) {
    map.remove(key);
    map.put(key, value);
    if (map.size() > MOST_LOOKS) {
      map.remove(map.keySet().iterator().next());
    }
  }

  private static String textOf(EventDetails details, String key) {
    return Objects.toString(details.find(key), "");
  }

  void ended(int rank, long threadId, SpanName name, long time, boolean finished) {
    if (mayHang) {
      Whose whose = new Whose(rank, threadId);
      Seen seen = unanswered.get(whose);
      if (seen != null
          && (finished
              ? time > seen.look.time() - seen.look.open()
              : name.text().equals(seen.look.call()))) {
        unanswered.remove(whose);
      }
      if (finished) {
        putBounded(latestEnds, whose, time);
      }
    }
  }

  /** The JVMs' longest pauses, longest first. */
  List<SlowCall.Pause> pauses() {
    if (allPauses == null) {
      allPauses = pauses.greatestFirst();
    }
    return allPauses;
  }

  /** The calls that had not ended when the timeline did, and have no span in it. */
  List<SlowCall> stillOpen(TimelineSummary summary) {
    List<SlowCall> calls = new ArrayList<>();
    for (Seen seen : unanswered.values()) {
      if (seen.isLast || !wholeRanks.contains(seen.whose.rank)) {
        TimelineThread thread =
            summary.threads().stream()
                .map(TimelineSummary.ThreadUse::thread)
                .filter(each -> new Whose(each.rank(), each.id()).equals(seen.whose))
                .findFirst()
                .orElse(
                    new TimelineThread(-1, seen.whose.rank, seen.whose.threadId, seen.threadName));
        SlowCall.Look look = seen.look;
        calls.add(
            explain(
                new SlowCall(
                    thread,
                    seen.whose.threadId,
                    new SpanName(SpanKind.CALL, look.call()),
                    look.time() - look.open(),
                    look.open(),
                    true,
                    -1,
                    SlowCall.Cause.UNKNOWN,
                    List.of(),
                    List.of(),
                    List.of(),
                    List.of(),
                    null),
                Set.of(look.call())));
      }
    }
    return calls;
  }

  /**
   * A call with its pauses, its latest look and its cause.
   *
   * @param names of the spans that a look must be at; empty for any
   */
  SlowCall explain(SlowCall call, Set<String> names) {
    if (allLooks == null) {
      allLooks = looks.greatestFirst();
    }
    Whose whose = new Whose(call.thread().rank(), call.threadId());
    Seen seen =
        allLooks.stream()
            .filter(
                each ->
                    each.whose.equals(whose)
                        && each.look.time() > call.start()
                        && each.look.time() <= call.end())
            .filter(each -> names.isEmpty() || names.contains(each.look.call()))
            .findFirst()
            .orElse(null);
    List<SlowCall.Pause> during = new ArrayList<>();
    long paused = 0;
    for (SlowCall.Pause pause : pauses()) {
      long start = Math.max(pause.start(), call.start());
      long length = Math.min(pause.start() + pause.length(), call.end()) - start;
      if (pause.rank() == whose.rank && length > 0) {
        during.add(new SlowCall.Pause(whose.rank, start, length, pause.cause()));
        paused += length;
      }
    }
    SlowCall.Look look = seen == null ? null : seen.look;
    // A span gets its annotations as it ends.
    List<EventDetails.Argument> annotations =
        seen != null && call.isOpen()
            ? Stream.concat(seen.annotations.stream(), call.annotations().stream())
                .distinct()
                .toList()
            : call.annotations();
    return new SlowCall(
        call.thread(),
        call.threadId(),
        call.name(),
        call.start(),
        call.length(),
        call.isOpen(),
        call.cpuNanos(),
        2 * paused > call.length() ? SlowCall.Cause.PAUSE : causeOf(call, names, look),
        annotations,
        call.callers(),
        call.inside(),
        during,
        look);
  }

  private static SlowCall.Cause causeOf(
      SlowCall call, Set<String> names, SlowCall.@Nullable Look look) {
    long inOthers =
        call.inside().stream()
            .filter(part -> !names.isEmpty() && !names.contains(part.name().text()))
            .mapToLong(SlowCall.Part::nanos)
            .sum();
    if (2 * inOthers > call.length()) {
      // One look says little of a call that did many things.
      return SlowCall.Cause.CALLEES;
    }
    // A look at the very start of a long call says as little.
    if (look == null || 5 * (look.time() - call.start()) < call.length()) {
      return 2 * call.cpuNanos() > call.length() ? SlowCall.Cause.RUNNING : SlowCall.Cause.UNKNOWN;
    }
    if (look.state().equals("BLOCKED")
        || !look.owner().isEmpty()
        || look.stack().stream()
            .limit(8)
            .anyMatch(
                frame ->
                    frame.matches(
                        ".*java\\.util\\.concurrent\\.locks\\.\\w+Lock[$\\w]*\\.(lock|tryLock|acquire).*"))) {
      return SlowCall.Cause.LOCK;
    }
    if (look.state().endsWith("WAITING")) {
      return look.stack().stream()
              .limit(8)
              .anyMatch(frame -> frame.contains("java.lang.Thread.sleep"))
          ? SlowCall.Cause.SLEEP
          : SlowCall.Cause.WAIT;
    }
    // Reading the clock is native too, and a loop that spins on it is running.
    boolean isNative =
        look.stack().stream()
            .limit(1)
            .anyMatch(frame -> frame.endsWith("(Native Method)") && !frame.contains("java.lang."));
    return isNative ? SlowCall.Cause.NATIVE : SlowCall.Cause.RUNNING;
  }
}
