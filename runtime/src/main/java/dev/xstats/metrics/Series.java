package dev.xstats.metrics;

import dev.xstats.model.Histogram;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.DoubleSupplier;

/**
 * One time series, for as long as it exists without a break. Several sources may have a share in
 * it: copies of a table in two class loaders, or instances whose labels come out the same. A total
 * keeps the shares of those that have gone, since a counter that fell would read as a restart.
 */
public final class Series implements DoubleSupplier {
  private final Family family;
  private final String id;
  private final List<Share> shares = new ArrayList<>(1);
  private volatile SortedMap<String, String> labels;
  private volatile double lastValue;
  private double carried;
  private Histogram carriedHistogram = Histogram.EMPTY;

  /** Whether it outlasts its shares, since one was of a table that has been unloaded. */
  boolean isKept;

  Series(Share first) {
    family = first.family;
    id = first.id;
    labels = Collections.unmodifiableSortedMap(first.labels);
    shares.add(first);
  }

  /** The family, which gives the name and type. */
  public Family family() {
    return family;
  }

  /**
   * Its labels by key. No value holds a line break, and all series of a name have the same keys.
   */
  public SortedMap<String, String> labels() {
    return labels;
  }

  /** Equal for series that Prometheus takes for one. */
  public String id() {
    return id;
  }

  /** Its value at the last reading, or when it went. */
  @Override
  public double getAsDouble() {
    return lastValue;
  }

  /** Adds those of the keys that it lacks, with empty values. */
  void pad(Set<String> keys) {
    if (keys.size() > labels.size()) {
      SortedMap<String, String> padded = new TreeMap<>(labels);
      keys.forEach(key -> padded.putIfAbsent(key, ""));
      labels = Collections.unmodifiableSortedMap(padded);
    }
  }

  void add(Share share) {
    shares.add(share);
  }

  /** Removes a share, and says whether the series goes with it. */
  boolean remove(Share share) {
    shares.remove(share);
    if (family.figure().isTotal()) {
      carried += share.value;
      carriedHistogram = carriedHistogram.plus(share.histogram);
    }
    Sample unused = sample();
    return shares.isEmpty() && !isKept;
  }

  /** Puts its shares together. */
  Sample sample() {
    boolean isMaximum = family.figure().isMaximum();
    double value = isMaximum && !shares.isEmpty() ? Double.NEGATIVE_INFINITY : carried;
    Histogram histogram = carriedHistogram;
    for (Share share : shares) {
      value = isMaximum ? Math.max(value, share.value) : value + share.value;
      histogram = histogram.plus(share.histogram);
    }
    // Sums of fractions round differently in another order.
    value = family.figure().isCounter() ? Math.max(value, lastValue) : value;
    lastValue = value;
    return new Sample(this, value, histogram);
  }
}
