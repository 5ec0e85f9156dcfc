package dev.xstats.cli.analyze;

import dev.xstats.cli.model.Outlier;
import dev.xstats.cli.model.Outlier.Difference;
import dev.xstats.cli.model.SpanName;
import dev.xstats.cli.model.SpanTotal;
import dev.xstats.cli.model.TimelineSummary;
import dev.xstats.cli.model.TimelineSummary.ThreadUse;
import dev.xstats.cli.model.TimelineThread;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds the threads whose self times, name by name, are furthest from the mean thread's. */
public final class Outliers {
  private static final Comparator<Difference> BY_EXCESS =
      Comparator.comparingDouble(Difference::excess);

  private record Point(TimelineThread thread, long busy, Collection<SpanTotal> spans) {}

  private record Distance(Point point, double nanos) {}

  /** The mean self time of each span name over the threads, highest first. */
  private final Map<SpanName, Double> means = new LinkedHashMap<>();

  private double squaresOfMeans;

  private Outliers(List<SpanTotal> totals, int threads) {
    List<SpanTotal> highestFirst = new ArrayList<>(totals);
    highestFirst.sort(Comparator.comparingDouble(Outliers::time).reversed());
    for (SpanTotal total : highestFirst) {
      double mean = time(total) / threads;
      means.put(total.name(), mean);
      squaresOfMeans += mean * mean;
    }
  }

  /**
   * Finds at most {@code count} outliers, the furthest first, in a summary that has spans by
   * thread. Threads with no span take no part.
   */
  public static List<Outlier> of(TimelineSummary summary, int count) {
    List<Point> threads = points(summary.threads());
    Outliers outliers = new Outliers(summary.spans(), threads.size());
    return threads.stream()
        .map(outliers::distance)
        .sorted(
            // Two threads are always equally far from their mean; the busier one matters more.
            Comparator.comparingLong((Distance distance) -> Math.round(distance.nanos()))
                .thenComparingLong(distance -> distance.point().busy())
                .reversed())
        .limit(count)
        .map(outliers::explain)
        .toList();
  }

  private static List<Point> points(List<ThreadUse> uses) {
    ThreadGroups threads = new ThreadGroups();
    Map<TimelineThread, List<ThreadUse>> groups = new LinkedHashMap<>();
    for (ThreadUse use : uses) {
      if (!use.spans().isEmpty()) {
        groups
            .computeIfAbsent(threads.firstOfGroup(use.thread()), first -> new ArrayList<>())
            .add(use);
      }
    }
    return groups.entrySet().stream().map(group -> sum(group.getKey(), group.getValue())).toList();
  }

  private static Point sum(TimelineThread thread, List<ThreadUse> uses) {
    if (uses.size() == 1) {
      return new Point(thread, uses.get(0).busy(), uses.get(0).spans());
    }
    Map<SpanName, SpanTotal> spans = new LinkedHashMap<>();
    uses.forEach(
        use -> use.spans().forEach(span -> spans.merge(span.name(), span, SpanTotal::plus)));
    return new Point(
        thread, uses.stream().mapToLong(ThreadUse::busy).reduce(0, SpanTotal::add), spans.values());
  }

  /**
   * The thread's distance from the mean. It starts from that of a thread with no spans, so that the
   * work grows only with the names that this thread has.
   */
  private Distance distance(Point point) {
    double ownSquares = 0;
    double absentSquares = squaresOfMeans;
    for (SpanTotal span : point.spans()) {
      Difference difference = difference(span);
      ownSquares += difference.excess() * difference.excess();
      absentSquares -= difference.mean() * difference.mean();
    }
    boolean hasAll = point.spans().size() == means.size();
    return new Distance(point, Math.sqrt(ownSquares + (hasAll ? 0 : Math.max(0, absentSquares))));
  }

  private Outlier explain(Distance distance) {
    Collection<SpanTotal> spans = distance.point().spans();
    List<Difference> differences = new ArrayList<>(spans.stream().map(this::difference).toList());
    Set<SpanName> own = spans.stream().map(SpanTotal::name).collect(Collectors.toSet());
    means.entrySet().stream()
        .filter(mean -> !own.contains(mean.getKey()))
        .findFirst()
        .ifPresent(mean -> differences.add(new Difference(mean.getKey(), 0, mean.getValue())));
    return new Outlier(
        distance.point().thread(),
        distance.nanos(),
        differences.stream().max(BY_EXCESS).filter(most -> most.excess() > 0).orElse(null),
        differences.stream().min(BY_EXCESS).filter(least -> least.excess() < 0).orElse(null));
  }

  private Difference difference(SpanTotal span) {
    return new Difference(span.name(), time(span), Objects.requireNonNull(means.get(span.name())));
  }

  /**
   * The self time, with that of unfinished spans: a thread that hangs does so in a span that never
   * ends.
   */
  private static double time(SpanTotal span) {
    return (double) span.self() + (double) span.openSelf();
  }
}
