package dev.xstats.metrics;

import dev.xstats.model.Histogram;
import dev.xstats.model.Reading;
import dev.xstats.model.RowSpec;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The buckets of a table's rows with no edges. At some 150 series each they are kept for the table
 * as a whole, not for each instance.
 */
final class BucketSeries {
  /** With more parts than this that have percentiles, a row's labels share their buckets. */
  static final int MOST_PARTS = 256;

  /** The buckets of the parts {@code from} up to {@code to}. */
  private static final class Ladder {
    final int from;
    final int to;
    final RowSpec row;
    final Family family;
    final SortedMap<String, String> labels;

    /** The series from the last bound down, so that lower ones can be added. */
    final List<Share> series = new ArrayList<>();

    Ladder(RowParts parts, int from, int to, SortedMap<String, String> labels) {
      this.from = from;
      this.to = to;
      this.row = parts.get(from).row();
      this.family = MetricNames.family(parts.table, row, Figure.BUCKETS);
      this.labels = labels;
    }
  }

  private final List<Ladder> ladders = new ArrayList<>();
  private final SeriesRegistry registry;

  BucketSeries(RowParts parts, SeriesRegistry registry) {
    this.registry = registry;
    List<RowSpec> rows = parts.table.rows();
    int count =
        rows.stream().mapToInt(row -> row.options().percentiles() ? labelCount(row) : 0).sum();
    for (int index = 0; index < rows.size(); index++) {
      RowSpec row = rows.get(index);
      int from = parts.firstOf(index);
      int to = from + row.options().parts();
      boolean hasLadder = row.options().percentiles() && parts.edgesOf(row).isEmpty();
      if (hasLadder && count > MOST_PARTS) {
        ladders.add(new Ladder(parts, from, to, parts.labelsOf(row)));
      } else if (hasLadder) {
        for (int part = from; part < to; part++) {
          ladders.add(new Ladder(parts, part, part + 1, parts.get(part).labels()));
        }
      }
    }
  }

  private static int labelCount(RowSpec row) {
    return Math.max(1, row.options().labels().size());
  }

  /** Lists the series that the shown parts have come to need, and sets them all. */
  void read(BitSet shown, List<Reading[]> shares) {
    for (Ladder ladder : ladders) {
      if (shown.get(ladder.from)) {
        Histogram all = Histogram.EMPTY;
        for (Reading[] share : shares) {
          for (int part = ladder.from; part < ladder.to; part++) {
            all = all.plus(share[part].histogram());
          }
        }
        extend(ladder, Bounds.first(ladder.row.kind(), all));
        long[] counts = Bounds.cumulate(all);
        for (int i = 0; i < ladder.series.size(); i++) {
          ladder.series.get(i).value = (double) counts[Bounds.LAST - i];
        }
      }
    }
  }

  private void extend(Ladder ladder, int first) {
    List<Share> added = new ArrayList<>();
    for (int position = first; position <= Bounds.LAST - ladder.series.size(); position++) {
      SortedMap<String, String> labels = new TreeMap<>(ladder.labels);
      labels.put(MetricNames.BOUND, Bounds.text(ladder.row.kind(), position));
      added.add(new Share(ladder.family, labels));
    }
    registry.add(added);
    for (int i = added.size() - 1; i >= 0; i--) {
      ladder.series.add(added.get(i));
    }
  }

  List<Share> shares() {
    return ladders.stream().flatMap(ladder -> ladder.series.stream()).toList();
  }
}
