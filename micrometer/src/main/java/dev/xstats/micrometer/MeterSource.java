package dev.xstats.micrometer;

import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.DoubleAccumulator;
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

  MeterSource(String id, boolean isCounter, boolean isMaximum) {
    this.firstId = id;
    this.isCounter = isCounter;
    this.isMaximum = isMaximum;
  }

  void add(String id) {
    Merged all = merged;
    if (all == null) {
      all = new Merged(ConcurrentHashMap.newKeySet(), new DoubleAccumulator(Math::max, 0));
      all.ids.add(firstId);
    }
    all.ids.add(id);
    merged = all;
  }

  /** Removes a series, and returns whether it was the last. */
  boolean remove(String id) {
    Merged all = merged;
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
}
