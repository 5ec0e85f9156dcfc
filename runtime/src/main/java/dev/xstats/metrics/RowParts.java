package dev.xstats.metrics;

import dev.xstats.model.Amount;
import dev.xstats.model.Reading;
import dev.xstats.model.RowReading;
import dev.xstats.model.RowSpec;
import dev.xstats.model.StatKind;
import dev.xstats.model.TableSpec;
import dev.xstats.text.Escapes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The parts of a table's rows, numbered from 0. A row has one for each label, or one if it has
 * none.
 */
final class RowParts {
  /** One part of a row; {@code families} has the figures of its kind. */
  record Part(RowSpec row, SortedMap<String, String> labels, List<Family> families) {}

  final TableSpec table;
  private final List<Part> parts = new ArrayList<>();
  private final List<Long> timerEdges;
  private final int[] firsts;
  private final Set<String> labelKeys = new HashSet<>();
  private final Reading[] blanks;

  /** {@code timerEdges} are for the timers with percentiles that declare none. */
  RowParts(TableSpec table, List<Long> timerEdges) {
    this.table = table;
    this.timerEdges = timerEdges;
    firsts = new int[table.rows().size()];
    for (int row = 0; row < firsts.length; row++) {
      firsts[row] = parts.size();
      addPartsOf(table.rows().get(row));
    }
    blanks =
        parts.stream()
            .map(part -> Reading.withoutExtremes(part.row.kind(), Amount.ZERO))
            .toArray(Reading[]::new);
  }

  private void addPartsOf(RowSpec row) {
    List<Family> families = new ArrayList<>();
    Figure.of(row.kind()).forEach(figure -> families.add(MetricNames.family(table, row, figure)));
    if (row.options().percentiles()) {
      families.add(MetricNames.family(table, row, Figure.DISTRIBUTION, edgesOf(row)));
    }
    // A row with an enum and an outcome has two keys, and a label for each.
    String[] names = row.options().isLabelled() ? row.options().by().split("/", -1) : new String[0];
    for (int part = 0; part < row.options().parts(); part++) {
      SortedMap<String, String> labels = labelsOf(row);
      String[] values = row.options().label(part).split("/", -1);
      for (int i = 0; i < names.length; i++) {
        String key = MetricNames.labelKey(names[i]);
        labelKeys.add(key);
        labels.put(key, Escapes.oneLine(values[Math.min(i, values.length - 1)]));
      }
      parts.add(new Part(row, labels, families));
    }
  }

  /** The edges of a row with percentiles; empty if it has none. */
  List<Long> edgesOf(RowSpec row) {
    List<Long> own = row.options().edges();
    return own.isEmpty() && row.kind() == StatKind.TIME_VAL ? timerEdges : own;
  }

  /** The labels that every series of a row has. */
  SortedMap<String, String> labelsOf(RowSpec row) {
    return new TreeMap<>(
        Map.of(
            MetricNames.TABLE, Escapes.oneLine(table.name()),
            MetricNames.ROW, Escapes.oneLine(row.name())));
  }

  Part get(int part) {
    return parts.get(part);
  }

  /** The number of a row's first part. */
  int firstOf(int row) {
    return firsts[row];
  }

  boolean isGauge(int part) {
    return parts.get(part).row.kind() == StatKind.GAUGE;
  }

  /** The keys that rows have for their labels. */
  Set<String> labelKeys() {
    return labelKeys;
  }

  /** How many series an instance can come to have. */
  int seriesOfAnInstance() {
    return parts.stream()
        .mapToInt(
            part ->
                part.row.compiledIn()
                    ? part.families.stream().mapToInt(RowParts::seriesOf).sum()
                    : 0)
        .sum();
  }

  private static int seriesOf(Family family) {
    if (family.figure() != Figure.DISTRIBUTION) {
      return 1;
    }
    return family.edges().isEmpty() ? 0 : family.edges().size() + 3;
  }

  /** A reading of each part, with nothing recorded. */
  Reading[] blank() {
    return blanks.clone();
  }

  /** Adds counts and sums to {@code totals}, and no extreme or level. */
  void addTotals(Reading[] totals, Reading[] more) {
    for (int part = 0; part < totals.length; part++) {
      if (!isGauge(part)) {
        totals[part] = totals[part].plus(more[part]).withoutExtremes();
      }
    }
  }

  /** The reading of each part of these rows. */
  Reading[] readingsOf(List<RowReading> rows) {
    Reading[] readings = blank();
    for (int row = 0; row < firsts.length; row++) {
      RowReading read = rows.get(row);
      if (!read.spec().options().isLabelled()) {
        readings[firsts[row]] = read.period();
      }
      for (int label = 0; label < read.labels().size(); label++) {
        readings[firsts[row] + label] = read.labels().get(label).period();
      }
    }
    return readings;
  }
}
