package dev.xstats.metrics;

import java.util.Collections;
import java.util.SortedMap;

/** One time series. No label's value holds a line break. */
public final class Series {
  private final Family family;
  private final SortedMap<String, String> labels;
  private final String id;

  Series(Family family, SortedMap<String, String> labels) {
    this.family = family;
    this.labels = Collections.unmodifiableSortedMap(labels);
    StringBuilder text = new StringBuilder(family.name());
    labels.forEach(
        (key, value) -> {
          if (!value.isEmpty()) {
            text.append('\n').append(key).append('=').append(value);
          }
        });
    id = text.toString();
  }

  /** The family, which gives the name and type. */
  public Family family() {
    return family;
  }

  /** The labels of the series, by key. */
  public SortedMap<String, String> labels() {
    return labels;
  }

  /** Equal for series that Prometheus takes for one: to it, an empty label is no label. */
  public String id() {
    return id;
  }
}
