package dev.xstats.stats;

import dev.xstats.annotations.StatKind;
import dev.xstats.model.RowSpec;
import java.util.Arrays;
import java.util.List;

/** The rows {@code from} up to {@code to} of a table, with the stored ones listed by kind. */
final class Selection {
  final int from;
  final int to;
  final int[] counters;
  final int[] values;

  private Selection(int from, int to, int[] counters, int[] values) {
    this.from = from;
    this.to = to;
    this.counters = counters;
    this.values = values;
  }

  static Selection of(List<RowSpec> rows, int from, int to) {
    int[] counters = new int[to - from];
    int[] values = new int[to - from];
    int counterCount = 0;
    int valueCount = 0;
    for (int row = from; row < to; row++) {
      RowSpec spec = rows.get(row);
      if (spec.compiledIn() && spec.kind() == StatKind.COUNTER) {
        counters[counterCount++] = row;
      } else if (spec.compiledIn()) {
        values[valueCount++] = row;
      }
    }
    return new Selection(
        from, to, Arrays.copyOf(counters, counterCount), Arrays.copyOf(values, valueCount));
  }

  static Selection ofValue(int row) {
    return new Selection(row, row + 1, new int[0], new int[] {row});
  }
}
