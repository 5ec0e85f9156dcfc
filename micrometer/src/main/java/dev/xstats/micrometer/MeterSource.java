package dev.xstats.micrometer;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.DoubleAccumulator;
import java.util.function.DoubleSupplier;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * The series behind one meter: one, unless a filter drops or replaces a tag that tells several
 * apart.
 */
final class MeterSource {
  private record Merged(Set<String> ids, DoubleAccumulator highest) {}

  private final String firstId;
  private final boolean isCounter;
  private final boolean isMaximum;
  private volatile @Nullable Merged merged;

  /**
   * For a step registry, the series that it has yet to take events from, and whether each has gone.
   */
  private final Map<DoubleSupplier, Boolean> counted = new HashMap<>(2);

  private double taken;
  private boolean hasLostFirst;

  MeterSource(String id, boolean isCounter, boolean isMaximum) {
    this.firstId = id;
    this.isCounter = isCounter;
    this.isMaximum = isMaximum;
  }

  void add(String id) {
    Merged all = merged;
    if (all == null) {
      all = new Merged(ConcurrentHashMap.newKeySet(), new DoubleAccumulator(Math::max, 0));
      if (!hasLostFirst) {
        all.ids.add(firstId);
      }
    }
    all.ids.add(id);
    merged = all;
  }

  /** Removes a series, and returns whether it was the last. */
  boolean remove(String id) {
    Merged all = merged;
    hasLostFirst |= id.equals(firstId);
    return all == null || (all.ids.remove(id) && all.ids.isEmpty());
  }

  double value(ScrapeCache scrapes) {
    Merged all = merged;
    if (all == null) {
      return scrapes.valueOf(firstId);
    }
    Map<String, Double> reading = scrapes.readingFor(firstId);
    DoubleStream values =
        all.ids.stream().map(reading::get).filter(Objects::nonNull).mapToDouble(value -> value);
    if (!isCounter) {
      return isMaximum ? values.max().orElse(0) : values.sum();
    }
    // A series may have gone since the reading, and a counter that fell would read as a restart.
    all.highest.accumulate(values.sum());
    return all.highest.get();
  }

  /** Has {@link #takeNewEvents} follow a series, or look at one that has gone a last time. */
  synchronized void count(DoubleSupplier series, boolean hasGone) {
    counted.put(series, hasGone);
  }

  /**
   * The total of the events that no other meter of the registry has had. A step registry publishes
   * what a total has gained, and takes a new meter to have started at 0.
   *
   * @param given by series, what the registry's meters have had of it
   */
  double takeNewEvents(ScrapeCache scrapes, Map<DoubleSupplier, Double> given) {
    Map<String, Double> unused = scrapes.readingFor(firstId);
    synchronized (this) {
      for (DoubleSupplier series : counted.keySet()) {
        given.compute(
            series,
            (same, before) -> {
              double had = before == null ? 0 : before;
              double now = Math.max(series.getAsDouble(), had);
              taken += now - had;
              return now;
            });
      }
      counted.values().removeIf(hasGone -> hasGone);
      return taken;
    }
  }
}
