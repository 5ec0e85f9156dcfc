package dev.xstats.profile;

import dev.xstats.model.Metric;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.IntStream;

/**
 * The figures of one thread at one moment, or the sum of those of a group of threads. They are
 * doubles, exact up to 104 days: the nanoseconds of 100,000 threads overflow a long in a day.
 */
public final class ThreadProfile {
  // The figures of a row; three more follow for each metric.
  static final int CALLS = 0;
  static final int CHILD_CALLS = 1;

  private static final long NO_THREAD = 0;

  final Map<String, Samples> events = new HashMap<>();
  double[] figures;

  private final String name;
  private final long threadId;
  private final List<Metric> metrics;
  private final CallPaths paths;
  private final int width;
  private int size;

  /** Makes a profile of zeros for the first {@code size} rows of {@code paths}. */
  ThreadProfile(String name, long threadId, List<Metric> metrics, CallPaths paths, int size) {
    this.name = name;
    this.threadId = threadId;
    this.metrics = metrics;
    this.paths = paths;
    this.size = size;
    width = exclusive(metrics.size());
    figures = new double[size * width];
  }

  /** Makes an empty sum of profiles. */
  ThreadProfile(String name, List<Metric> metrics) {
    this(name, NO_THREAD, metrics, new CallPaths(), 1);
  }

  static int exclusive(int metric) {
    return 2 + 3 * metric;
  }

  static int inclusive(int metric) {
    return 3 + 3 * metric;
  }

  static int squares(int metric) {
    return 4 + 3 * metric;
  }

  int at(int row, int figure) {
    return row * width + figure;
  }

  /**
   * Adds a profile to this sum, whole or, if it throws, not at all: no call follows the first
   * addition.
   *
   * @return false if some of its paths had no room; their calls are still in the flat rows
   */
  boolean add(ThreadProfile other) {
    return add(other, 1);
  }

  private boolean add(ThreadProfile other, int sign) {
    int[] rows = new int[other.size];
    boolean allKept = true;
    for (int from = 1; from < rows.length; from++) {
      rows[from] = rowFor(other, from, rows);
      allKept &= rows[from] != CallPaths.NONE;
    }
    int[] sources = figuresIn(other);
    Samples[] sums = new Samples[other.events.size()];
    Samples[] parts = new Samples[sums.length];
    int eventCount = pairEvents(other, sums, parts);
    allKept &= eventCount == sums.length;

    Samples.addAll(sums, parts, eventCount, sign);
    for (int from = 1; from < rows.length; from++) {
      int to = rows[from];
      for (int figure = 0; figure < width && to != CallPaths.NONE; figure++) {
        if (sources[figure] >= 0) {
          figures[to * width + figure] +=
              sign * other.figures[from * other.width + sources[figure]];
        }
      }
    }
    return allKept;
  }

  /**
   * What the threads have done since an earlier reading of the same profiler. A call that was open
   * then counts only in a row that would have no other. User events keep their earlier extremes.
   */
  public static List<ThreadProfile> since(List<ThreadProfile> earlier, List<ThreadProfile> now) {
    List<ThreadProfile> differences = new ArrayList<>();
    for (ThreadProfile profile : now) {
      differences.add(
          earlier.stream()
              .filter(old -> old.threadId == profile.threadId && old.name.equals(profile.name))
              .findFirst()
              .map(profile::minus)
              .orElse(profile));
    }
    differences.removeIf(ThreadProfile::isEmpty);
    return differences;
  }

  private ThreadProfile minus(ThreadProfile earlier) {
    ThreadProfile difference = new ThreadProfile(name, threadId, metrics, new CallPaths(), 1);
    difference.add(this, 1);
    difference.add(earlier, -1);
    double[] left = difference.figures;
    // Each reading beside a busy thread is a little off.
    Arrays.setAll(left, index -> Math.max(left[index], 0));
    for (int row = 1; row < difference.size; row++) {
      if (left[at(row, CALLS)] == 0 && left[at(row, inclusive(0))] > 0) {
        left[at(row, CALLS)] = 1;
      }
    }
    return difference;
  }

  /** Where each figure of a row is in {@code other}; -1 for a metric that it lacks. */
  private int[] figuresIn(ThreadProfile other) {
    int[] sources = new int[width];
    sources[CALLS] = CALLS;
    sources[CHILD_CALLS] = CHILD_CALLS;
    for (int m = 0; m < metrics.size(); m++) {
      int theirs = other.metrics.indexOf(metrics.get(m));
      sources[exclusive(m)] = theirs < 0 ? -1 : exclusive(theirs);
      sources[inclusive(m)] = theirs < 0 ? -1 : inclusive(theirs);
      sources[squares(m)] = theirs < 0 ? -1 : squares(theirs);
    }
    return sources;
  }

  /** This sum's row for one of {@code other}, given those for its earlier rows. */
  private int rowFor(ThreadProfile other, int from, int[] earlier) {
    int theirParent = other.paths.parentOf(from);
    int parent = theirParent == CallPaths.FLAT ? CallPaths.FLAT : earlier[theirParent];
    if (theirParent > CallPaths.ROOT && parent == CallPaths.NONE) {
      return CallPaths.NONE;
    }
    int region = other.paths.regionOf(from);
    int row = paths.find(parent, region);
    if (row == CallPaths.NONE && (parent == CallPaths.FLAT || !paths.isFull())) {
      if (size * width == figures.length) {
        figures = Arrays.copyOf(figures, CallPaths.grown(size) * width);
      }
      row = paths.add(parent, region);
      size = row + 1;
    }
    return row;
  }

  private int pairEvents(ThreadProfile other, Samples[] sums, Samples[] parts) {
    int count = 0;
    for (Map.Entry<String, Samples> event : other.events.entrySet()) {
      Samples sum = events.get(event.getKey());
      if (sum == null && events.size() < UserEvents.MOST) {
        sum = new Samples();
        events.put(event.getKey(), sum);
      }
      if (sum != null) {
        sums[count] = sum;
        parts[count++] = event.getValue();
      }
    }
    return count;
  }

  /** The name of the thread when it was first profiled, or of the group. */
  public String name() {
    return name;
  }

  /** The thread's id; a group has none. */
  public OptionalLong threadId() {
    return threadId == NO_THREAD ? OptionalLong.empty() : OptionalLong.of(threadId);
  }

  /** What was measured. */
  public List<Metric> metrics() {
    return metrics;
  }

  /** Whether there is neither a call nor a sample. */
  boolean isEmpty() {
    return flatRows().length == 0 && events().isEmpty();
  }

  /** The flat rows and the paths of two or more regions, in the order of their first calls. */
  public int[] rows() {
    return IntStream.range(1, size)
        .filter(row -> paths.parentOf(row) != CallPaths.ROOT && calls(row) > 0)
        .toArray();
  }

  /** The flat rows that have calls. */
  int[] flatRows() {
    return IntStream.range(1, size)
        .filter(row -> paths.parentOf(row) == CallPaths.FLAT && calls(row) > 0)
        .toArray();
  }

  /** The row's regions, outermost first; a flat row has one. */
  public List<RegionName> path(int row) {
    List<RegionName> regions = new ArrayList<>();
    for (int at = row; at > CallPaths.ROOT; at = paths.parentOf(at)) {
      regions.add(RegionNames.get(paths.regionOf(at)));
    }
    Collections.reverse(regions);
    return regions;
  }

  /** The calls that were started. */
  public long calls(int row) {
    return (long) figures[at(row, CALLS)];
  }

  /** The calls that those made directly. */
  public long childCalls(int row) {
    return (long) figures[at(row, CHILD_CALLS)];
  }

  /** The amount spent outside the calls that it made. */
  public double exclusive(int row, Metric metric) {
    return figures[at(row, exclusive(metrics.indexOf(metric)))];
  }

  /** The amount with those calls; a recursive call's is counted once. */
  public double inclusive(int row, Metric metric) {
    return figures[at(row, inclusive(metrics.indexOf(metric)))];
  }

  /** The sum of the squares of each call's exclusive amount. */
  public double squares(int row, Metric metric) {
    return figures[at(row, squares(metrics.indexOf(metric)))];
  }

  /** The user events that have samples, by name. */
  public List<Map.Entry<String, Samples>> events() {
    return events.entrySet().stream()
        .filter(event -> event.getValue().count() > 0)
        .sorted(Map.Entry.comparingByKey())
        .toList();
  }
}
