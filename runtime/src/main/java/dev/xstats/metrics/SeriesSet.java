package dev.xstats.metrics;

import dev.xstats.model.Reading;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * The series of one source within a table: a group of instances, all closed instances, or the table
 * itself.
 */
final class SeriesSet {
  private record Line(Series series, int part, Figure figure) {}

  private final Map<String, String> labels;
  private final Predicate<Figure> wanted;
  private List<Line> lines = List.of();

  /** By part. A sampled timer's estimate can fall, which in a counter would read as a restart. */
  private final Map<Integer, Double> highestEstimates = new HashMap<>();

  SeriesSet(Map<String, String> labels, Predicate<Figure> wanted) {
    this.labels = labels;
    this.wanted = wanted;
  }

  /** Makes its series anew, for the parts that are shown; each has at least these keys. */
  void describe(RowParts parts, BitSet shown, Iterable<String> keys) {
    SortedMap<String, String> own = new TreeMap<>(labels);
    keys.forEach(key -> own.putIfAbsent(key, ""));
    lines = new ArrayList<>();
    for (int part : shown.stream().toArray()) {
      SortedMap<String, String> all = new TreeMap<>(own);
      all.putAll(parts.get(part).labels());
      parts
          .get(part)
          .families()
          .forEach(
              (figure, family) -> {
                if (wanted.test(figure)) {
                  lines.add(new Line(new Series(family, all), part, figure));
                }
              });
    }
  }

  List<Series> series() {
    return lines.stream().map(Line::series).toList();
  }

  /** Adds the value of each series to {@code values}, given the reading of each part. */
  void read(Reading[] readings, Map<String, Double> values) {
    for (Line line : lines) {
      Reading reading = readings[line.part];
      double value = line.figure.valueOf(reading);
      if (line.figure == Figure.TIME && reading.isEstimate()) {
        value = highestEstimates.merge(line.part, value, Math::max);
      }
      values.merge(line.series.id(), value, line.figure::merge);
    }
  }
}
