package dev.xstats.metrics;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;

/**
 * Every series that exists, each once. Several sources may give one series: copies of a table in
 * two class loaders, or instances whose labels come out the same.
 */
final class SeriesRegistry {
  private static final class Entry {
    Series series;
    int sources;

    Entry(Series series) {
      this.series = series;
    }
  }

  private final Map<String, Entry> entries = new LinkedHashMap<>();
  private final BiConsumer<List<Series>, List<Series>> onChange;

  /** {@code onChange} gets the series that are gone, and those that are new. */
  SeriesRegistry(BiConsumer<List<Series>, List<Series>> onChange) {
    this.onChange = onChange;
  }

  /** Swaps some of a source's series for others. One that is in both lists is left alone. */
  void replace(List<Series> before, List<Series> after) {
    List<Series> gone = new ArrayList<>();
    List<Series> added = new ArrayList<>();
    for (Series series : after) {
      Entry entry = entries.computeIfAbsent(series.id(), id -> new Entry(series));
      if (entry.sources++ == 0) {
        added.add(series);
      } else if (series.labels().size() > entry.series.labels().size()) {
        gone.add(entry.series);
        added.add(series);
        entry.series = series;
      }
    }
    for (Series series : before) {
      Entry entry = Objects.requireNonNull(entries.get(series.id()));
      if (--entry.sources == 0) {
        entries.remove(series.id());
        gone.add(entry.series);
      }
    }
    if (!gone.isEmpty() || !added.isEmpty()) {
      onChange.accept(gone, added);
    }
  }

  /** Every series, oldest first. */
  List<Series> all() {
    return entries.values().stream().map(entry -> entry.series).toList();
  }
}
