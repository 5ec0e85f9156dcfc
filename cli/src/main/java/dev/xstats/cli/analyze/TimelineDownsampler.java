package dev.xstats.cli.analyze;

import dev.xstats.cli.model.CounterTrack;
import dev.xstats.cli.model.CriticalPath;
import dev.xstats.cli.model.DownsampledTimeline;
import dev.xstats.cli.model.DownsampledTimeline.Lane;
import dev.xstats.cli.model.DownsampledTimeline.Span;
import dev.xstats.cli.model.EventDetails;
import dev.xstats.cli.model.Notices;
import dev.xstats.cli.model.RowOverTime;
import dev.xstats.cli.model.SlowCall;
import dev.xstats.cli.model.SpanKind;
import dev.xstats.cli.model.SpanName;
import dev.xstats.cli.model.SpanTotal;
import dev.xstats.cli.model.TimelineListener;
import dev.xstats.cli.model.TimelineSummary;
import dev.xstats.cli.model.TimelineSummary.ThreadUse;
import dev.xstats.cli.model.TimelineThread;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Downsamples a timeline for the page in a second pass, to a size that does not grow with the
 * events.
 */
public final class TimelineDownsampler implements TimelineListener {
  /** The most slices. At about ten bytes each, they are most of a large page. */
  private static final int SLICES = 400_000;

  private static final int LANES = 10_000;
  private static final int TIMERS = 20_000;
  private static final int PLOTTED_NAMES = 6;

  private final TimelineSummary summary;
  private final long resolution;
  private final SpanPaths paths = new SpanPaths();
  private final Map<Integer, ThreadDownsampler> laneOfThread = new LinkedHashMap<>();
  private final Greatest<Span> timers = new Greatest<>(TIMERS, Span.SHORTEST_FIRST);
  private final MarkSampler marks = new MarkSampler();
  private final Map<SpanName, Span> longest = new HashMap<>();
  private final Set<SpanName> plotted;
  private final RowHistory history = new RowHistory();
  private final CounterDownsampler counters;

  /** Takes the results of the first pass over the timeline. */
  public TimelineDownsampler(TimelineSummary summary, ResolutionEstimator estimator) {
    this.summary = summary;
    this.resolution = estimator.resolutionFor(SLICES);
    this.plotted =
        summary.spans().stream()
            .filter(total -> total.name().kind() != SpanKind.IDLE && total.calls() > 1)
            .limit(PLOTTED_NAMES)
            .map(SpanTotal::name)
            .collect(Collectors.toSet());
    this.counters = new CounterDownsampler(summary.length());
    List<ThreadUse> shown =
        summary.threads().stream()
            .sorted(Comparator.comparingLong(ThreadUse::busy).reversed())
            .limit(LANES)
            .sorted(Comparator.comparing(ThreadUse::thread, TimelineThread.ORDER))
            .toList();
    for (ThreadUse use : shown) {
      laneOfThread.put(
          use.thread().index(), new ThreadDownsampler(laneOfThread.size(), use, paths, resolution));
    }
  }

  @Override
  public void begin(TimelineThread thread, long time, SpanName name, EventDetails details) {
    ThreadDownsampler lane = laneOfThread.get(thread.index());
    if (lane != null) {
      lane.begin(time - summary.start(), name);
    }
  }

  @Override
  public void end(TimelineThread thread, long time, boolean finished, EventDetails details) {
    ThreadDownsampler lane = laneOfThread.get(thread.index());
    if (lane != null) {
      Span span = lane.end(time - summary.start());
      if (time >= summary.start()) {
        note(span, finished);
      }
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
    ThreadDownsampler lane = laneOfThread.get(thread.index());
    if (lane != null && end >= summary.start()) {
      Span span = new Span(lane.place, name, start - summary.start(), end - start);
      timers.offer(span);
      note(span, finished);
    }
  }

  @Override
  public void mark(TimelineThread thread, long time, String text, EventDetails details) {
    ThreadDownsampler lane = laneOfThread.get(thread.index());
    if (lane != null && time >= summary.start()) {
      marks.offer(lane.place, time - summary.start(), text);
    }
  }

  @Override
  public void value(
      TimelineThread thread, long time, CounterTrack track, Number value, EventDetails details) {
    counters.add(thread.rank(), track, Math.max(0, time - summary.start()), value.doubleValue());
  }

  private void note(Span span, boolean finished) {
    Span known = longest.get(span.name());
    if (finished && (known == null || span.length() > known.length())) {
      longest.put(span.name(), span);
    }
    if (finished && plotted.contains(span.name())) {
      history.addSpan(span.name().text(), summary, span.end(), span.length());
    }
  }

  /** The busiest names' spans over time. */
  public List<RowOverTime> overTime() {
    return history.finish();
  }

  /** The downsampled timeline. {@code limits} is told what was left out. */
  public DownsampledTimeline finish(
      SlowCall.Found slow, @Nullable CriticalPath path, Notices limits) {
    if (summary.threads().size() > LANES) {
      limits.add(
          "the chart has the " + LANES + " busiest of " + summary.threads().size() + " threads");
    }
    if (timers.offered() > TIMERS) {
      limits.add(
          "the chart of threads has the " + TIMERS + " longest of " + timers.offered() + " timers");
    }
    List<Lane> lanes = laneOfThread.values().stream().map(ThreadDownsampler::finish).toList();
    return new DownsampledTimeline(
        summary,
        resolution,
        paths.finish(limits),
        lanes,
        longest,
        slow,
        path,
        timers.greatestFirst(),
        marks.finish(limits),
        counters.finish(limits));
  }
}
