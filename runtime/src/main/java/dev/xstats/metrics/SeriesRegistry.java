package dev.xstats.metrics;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;

/** Every series that exists, each once. */
final class SeriesRegistry {
  /** How many totals of unloaded tables are kept. */
  private static final int MOST_KEPT = 20_000;

  /** The series of one name. Monitoring systems want one set of keys for them all. */
  private static final class Named {
    final Set<String> keys = new HashSet<>();
    final Map<String, Series> byId = new LinkedHashMap<>();
  }

  private final Map<String, Named> byName = new LinkedHashMap<>();
  private final BiConsumer<List<Series>, List<Series>> onChange;
  private int kept;

  /**
   * {@code onChange} gets the series that are gone, and those that are new; with a new key, both.
   */
  SeriesRegistry(BiConsumer<List<Series>, List<Series>> onChange) {
    this.onChange = onChange;
  }

  void add(List<Share> shares) {
    Set<Series> gone = new LinkedHashSet<>();
    Set<Series> added = new LinkedHashSet<>();
    for (Share share : shares) {
      Named named = byName.computeIfAbsent(share.family.name(), name -> new Named());
      if (named.keys.addAll(share.labels.keySet())) {
        for (Series series : named.byId.values()) {
          series.pad(named.keys);
          if (added.add(series)) {
            gone.add(series);
          }
        }
      }
      Series series = named.byId.get(share.id);
      if (series != null) {
        series.add(share);
      } else {
        series = new Series(share);
        series.pad(named.keys);
        named.byId.put(share.id, series);
        added.add(series);
      }
    }
    if (!added.isEmpty()) {
      onChange.accept(List.copyOf(gone), List.copyOf(added));
    }
  }

  /**
   * Removes shares. If {@code keepsTotals}, their counts and sums stay in their series for good.
   */
  void remove(List<Share> shares, boolean keepsTotals) {
    List<Series> gone = new ArrayList<>();
    for (Share share : shares) {
      Named named = Objects.requireNonNull(byName.get(share.family.name()));
      Series series = Objects.requireNonNull(named.byId.get(share.id));
      if (keepsTotals && share.family.figure().isTotal() && !series.isKept && kept < MOST_KEPT) {
        series.isKept = true;
        kept++;
      }
      if (series.remove(share)) {
        gone.add(series);
        named.byId.remove(share.id);
        if (named.byId.isEmpty()) {
          byName.remove(share.family.name());
        }
      }
    }
    if (!gone.isEmpty()) {
      onChange.accept(gone, List.of());
    }
  }

  /** Every series, with those of one name together. */
  List<Series> all() {
    List<Series> all = new ArrayList<>();
    byName.values().forEach(named -> all.addAll(named.byId.values()));
    return all;
  }
}
