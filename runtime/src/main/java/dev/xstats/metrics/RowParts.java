package dev.xstats.metrics;

import dev.xstats.model.Amount;
import dev.xstats.model.Reading;
import dev.xstats.model.RowReading;
import dev.xstats.model.RowSpec;
import dev.xstats.model.StatKind;
import dev.xstats.model.TableSpec;
import dev.xstats.text.Escapes;
import java.util.ArrayList;
import java.util.EnumMap;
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
  record Part(RowSpec row, SortedMap<String, String> labels, Map<Figure, Family> families) {}

  final TableSpec table;
  private final List<Part> parts = new ArrayList<>();
  private final int[] firsts;
  private final Set<String> labelKeys = new HashSet<>();
  private final Reading[] blanks;

  RowParts(TableSpec table) {
    this.table = table;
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
    Map<Figure, Family> families = new EnumMap<>(Figure.class);
    for (Figure figure : Figure.of(row.kind())) {
      families.put(figure, MetricNames.family(table, row, figure));
    }
    for (int part = 0; part < row.options().parts(); part++) {
      SortedMap<String, String> labels = labelsOf(row);
      if (row.options().isLabelled()) {
        String key = MetricNames.labelKey(row.options().by());
        labelKeys.add(key);
        labels.put(key, Escapes.oneLine(row.options().label(part)));
      }
      parts.add(new Part(row, labels, families));
    }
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
    return parts.stream().mapToInt(part -> part.row.compiledIn() ? part.families.size() : 0).sum();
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
