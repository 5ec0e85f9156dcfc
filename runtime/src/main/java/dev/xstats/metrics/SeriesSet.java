package dev.xstats.metrics;

import dev.xstats.model.Histogram;
import dev.xstats.model.Reading;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * The shares of one source within a table: a group of instances, all closed instances, or the table
 * itself.
 */
final class SeriesSet {
  /** A figure of a part. A distribution has a share for each of its buckets too. */
  private record Line(int part, Share share, List<Share> buckets) {}

  private final Map<String, String> labels;
  private final Predicate<Figure> wanted;
  private final List<Line> lines = new ArrayList<>();
  private final List<Share> shares = new ArrayList<>();
  private final BitSet described = new BitSet();

  SeriesSet(Map<String, String> labels, Predicate<Figure> wanted) {
    this.labels = labels;
    this.wanted = wanted;
  }

  /** Makes shares for those of the shown parts that have none yet, and returns them. */
  List<Share> describe(RowParts parts, BitSet shown) {
    int before = shares.size();
    for (int part : shown.stream().filter(each -> !described.get(each)).toArray()) {
      SortedMap<String, String> all = new TreeMap<>(labels);
      all.putAll(parts.get(part).labels());
      for (Family family : parts.get(part).families()) {
        if (wanted.test(family.figure())) {
          Line line = new Line(part, new Share(family, all), bucketsOf(family, all));
          lines.add(line);
          shares.add(line.share);
          shares.addAll(line.buckets);
        }
      }
    }
    described.or(shown);
    return List.copyOf(shares.subList(before, shares.size()));
  }

  private static List<Share> bucketsOf(Family family, SortedMap<String, String> labels) {
    if (family.edges().isEmpty()) {
      return List.of();
    }
    Family counted = MetricNames.bucketsOf(family);
    List<Share> buckets = new ArrayList<>();
    for (int edge = 0; edge <= family.edges().size(); edge++) {
      SortedMap<String, String> all = new TreeMap<>(labels);
      all.put(MetricNames.EDGE, family.edgeLabel(edge));
      buckets.add(new Share(counted, all));
    }
    return buckets;
  }

  List<Share> shares() {
    return shares;
  }

  /** Sets each share, given the reading of each part. */
  void read(Reading[] readings) {
    for (Line line : lines) {
      Reading reading = readings[line.part];
      Share share = line.share;
      Figure figure = share.family.figure();
      double value = figure.valueOf(reading);
      // A sampled timer's estimate can fall, which in a counter would read as a restart.
      share.value = figure == Figure.TIME ? Math.max(value, share.value) : value;
      share.histogram = figure == Figure.DISTRIBUTION ? reading.histogram() : Histogram.EMPTY;
      if (!line.buckets.isEmpty()) {
        long[] counts = share.histogram.cumulate(share.family.edges());
        for (int edge = 0; edge < counts.length; edge++) {
          line.buckets.get(edge).value = (double) counts[edge];
        }
      }
    }
  }

  void clear() {
    for (Share share : shares) {
      share.value = 0;
      share.histogram = Histogram.EMPTY;
    }
  }
}
