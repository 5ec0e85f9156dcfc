package dev.xstats.stats;

import dev.xstats.stats.Layout.Content;
import java.util.Arrays;

/** The columns {@code from} up to {@code to} of a table, with the used ones listed by kind. */
final class Selection {
  final int from;
  final int to;
  final int[] counters;

  /** With or without buckets. */
  final int[] values;

  private Selection(int from, int to, int[] counters, int[] values) {
    this.from = from;
    this.to = to;
    this.counters = counters;
    this.values = values;
  }

  static Selection of(Content[] contents, int from, int to) {
    int[] counters = new int[to - from];
    int[] values = new int[to - from];
    int counterCount = 0;
    int valueCount = 0;
    for (int column = from; column < to; column++) {
      if (contents[column] == Content.COUNTER) {
        counters[counterCount++] = column;
      } else if (contents[column] != Content.NOTHING) {
        values[valueCount++] = column;
      }
    }
    return new Selection(
        from, to, Arrays.copyOf(counters, counterCount), Arrays.copyOf(values, valueCount));
  }

  static Selection ofValue(int column) {
    return new Selection(column, column + 1, new int[0], new int[] {column});
  }
}
