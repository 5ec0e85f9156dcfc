package dev.xstats.cli.render;

import static dev.xstats.cli.render.JsonTree.each;
import static dev.xstats.cli.render.JsonTree.object;

import dev.xstats.cli.model.CriticalPath;
import dev.xstats.cli.model.Delivery;
import dev.xstats.cli.model.DownsampledTimeline;
import dev.xstats.cli.model.DownsampledTimeline.CallPath;
import dev.xstats.cli.model.DownsampledTimeline.Lane;
import dev.xstats.cli.model.DownsampledTimeline.Span;
import dev.xstats.cli.model.DownsampledTimeline.Track;
import dev.xstats.cli.model.MessageSummary;
import dev.xstats.cli.model.Notices;
import dev.xstats.cli.model.SlowCall;
import dev.xstats.cli.model.SpanName;
import dev.xstats.cli.model.SpanTotal;
import dev.xstats.cli.model.TimelineSummary;
import dev.xstats.cli.model.TimelineThread;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The part of the page's data that comes from a timeline. Names are given once, and numbered. */
final class PageTimeline {
  private static final int SPAN_NAMES = 2_000;

  private final Map<SpanName, Integer> names = new LinkedHashMap<>();

  /** By the index of a thread, the place of its lane. */
  private final Map<Integer, Integer> lanes = new HashMap<>();

  private PageTimeline() {}

  static Object of(DownsampledTimeline downsampled, Notices limits) {
    return new PageTimeline().data(downsampled, limits);
  }

  private Object data(DownsampledTimeline downsampled, Notices limits) {
    TimelineSummary summary = downsampled.summary();
    downsampled.lanes().forEach(lane -> lanes.put(lane.use().thread().index(), lanes.size()));
    if (summary.spans().size() > SPAN_NAMES) {
      limits.add(
          "the table of spans has " + SPAN_NAMES + " of " + summary.spans().size() + " names");
    }
    MessageSummary.Skew skew = summary.messages().skew();
    if (skew != null) {
      limits.add("clock skew: " + MessageReport.describe(skew));
    }
    List<SpanTotal> totals =
        summary.spans().stream()
            .sorted(Comparator.comparingLong(SpanTotal::longest).reversed())
            .limit(SPAN_NAMES)
            .toList();
    return object(
        "length",
        summary.length(),
        "resolution",
        downsampled.resolution(),
        "threads",
        summary.threads().size(),
        "pathParents",
        each(downsampled.paths(), CallPath::parent),
        "pathNames",
        each(downsampled.paths(), path -> number(path.name())),
        "lanes",
        each(downsampled.lanes(), PageTimeline::lane),
        "spans",
        each(totals, total -> total(total, downsampled.longest().get(total.name()))),
        "threshold",
        summary.threshold(),
        "stallCount",
        downsampled.slow().count(),
        "stalls",
        each(downsampled.slow().longest(), call -> stall(call, summary.start())),
        "pauses",
        each(
            downsampled.slow().pauses(),
            pause ->
                object(
                    "rank",
                    pause.rank(),
                    "start",
                    pause.start() - summary.start(),
                    "length",
                    pause.length(),
                    "cause",
                    pause.cause())),
        "timers",
        each(downsampled.timers(), this::span),
        "marks",
        each(
            downsampled.marks(),
            mark -> object("lane", mark.lane(), "time", mark.time(), "text", mark.text())),
        "tracks",
        each(downsampled.tracks(), PageTimeline::track),
        "latencies",
        List.of(
            latency("within a rank", summary.messages().withinRanks()),
            latency("between ranks", summary.messages().betweenRanks())),
        "busyByRank",
        busyByRank(summary),
        "messages",
        messages(summary),
        "criticalPath",
        criticalPath(downsampled.criticalPath(), summary.start()),
        // Last, when all have their numbers.
        "names",
        each(names.keySet(), name -> object("kind", name.kind().word(), "text", name.text())));
  }

  private int number(@Nullable SpanName name) {
    return name == null ? -1 : names.computeIfAbsent(name, key -> names.size());
  }

  private static Object lane(Lane lane) {
    TimelineThread thread = lane.use().thread();
    return object(
        "rank", thread.rank(),
        "id", thread.label(),
        "name", thread.name(),
        "busyNanos", lane.use().busy(),
        "start", lane.start(),
        "lengths", lane.lengths(),
        "paths", lane.paths(),
        "busy", lane.busy());
  }

  private Object total(SpanTotal total, @Nullable Span longest) {
    return object(
        "name", number(total.name()),
        "calls", total.calls(),
        "open", total.open(),
        "total", total.total(),
        "self", total.self(),
        "max", total.longest(),
        "longest", longest == null ? null : span(longest));
  }

  private Object stall(SlowCall call, long origin) {
    SlowCall.Look look = call.look();
    return object(
        "lane",
        lanes.get(call.thread().index()),
        "thread",
        call.thread().name(),
        "name",
        number(call.name()),
        "start",
        call.start() - origin,
        "length",
        call.length(),
        "isOpen",
        call.isOpen(),
        "cause",
        call.cause().words,
        "annotations",
        SlowCallReport.annotations(call),
        "inside",
        each(call.inside(), part -> object("name", number(part.name()), "nanos", part.nanos())),
        "evidence",
        SlowCallReport.evidence(call),
        "stack",
        look == null ? List.of() : look.stack());
  }

  private Object span(Span span) {
    return object(
        "lane",
        span.lane(),
        "name",
        number(span.name()),
        "start",
        span.start(),
        "length",
        span.length());
  }

  /**
   * A delivery is its sender's lane, when it was sent, the same of its receive, the wait that it
   * ended, and its bytes.
   */
  private Object messages(TimelineSummary summary) {
    MessageSummary messages = summary.messages();
    List<Delivery> shown =
        messages.deliveries().stream()
            .filter(each -> lanes.containsKey(each.sender()) && lanes.containsKey(each.receiver()))
            .toList();
    return object(
        "sends",
        messages.sends(),
        "delivered",
        messages.receives() - messages.neverSent(),
        "ranksInAGroup",
        messages.ranksInAGroup(),
        "traffic",
        each(
            messages.traffic(),
            cell ->
                object(
                    "from",
                    cell.from(),
                    "to",
                    cell.to(),
                    "count",
                    cell.count(),
                    "bytes",
                    cell.bytes())),
        "deliveries",
        each(
            shown,
            one ->
                List.of(
                    laneOf(one.sender()),
                    one.sent() - summary.start(),
                    laneOf(one.receiver()),
                    one.received() - summary.start(),
                    one.waited(),
                    one.bytes())));
  }

  private int laneOf(int thread) {
    return lanes.getOrDefault(thread, -1);
  }

  private @Nullable Object criticalPath(@Nullable CriticalPath path, long origin) {
    return path == null
        ? null
        : object(
            "length",
            path.length(),
            "messages",
            path.messages(),
            "inFlight",
            path.inFlight(),
            "isWhole",
            path.isWhole(),
            "parts",
            each(
                path.parts().stream().limit(SPAN_NAMES).toList(),
                part ->
                    object(
                        "rank", part.rank(), "name", number(part.span()), "nanos", part.nanos())),
            "stretches",
            each(
                path.longest(),
                stretch ->
                    List.of(
                        laneOf(stretch.thread()),
                        Math.max(stretch.start() - origin, 0),
                        stretch.end() - origin)));
  }

  private static Object track(Track track) {
    return object(
        "rank",
        track.rank(),
        "name",
        track.counter().name(),
        "unit",
        track.counter().unit(),
        "steps",
        each(track.steps(), step -> List.of(step.time(), step.min(), step.max(), step.last())));
  }

  private static Object latency(String name, MessageSummary.Latency latency) {
    return object(
        "name",
        name,
        "samples",
        latency.count(),
        "curve",
        PageCurves.of(latency.count(), latency::percentile));
  }

  private static Object busyByRank(TimelineSummary summary) {
    SortedMap<Integer, Long> busy = new TreeMap<>();
    summary.threads().forEach(use -> busy.merge(use.thread().rank(), use.busy(), SpanTotal::add));
    return object("ranks", busy.keySet(), "values", busy.values());
  }
}
