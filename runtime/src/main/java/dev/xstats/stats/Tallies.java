package dev.xstats.stats;

import dev.xstats.model.Amount;
import dev.xstats.model.Histogram;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Working figures for the columns of a selection: a copy of one cell, or a total of many. */
final class Tallies {
  final Selection rows;

  /** A view of the counts and sums, made here so that a writer need not allocate it. */
  final ResetPoint marks;

  private final long[] counts;
  private final long[] sums;
  private final long[] carries;
  private final long[] mins;
  private final long[] maxes;

  /** Made when the first is set. */
  private @Nullable Histogram @Nullable [] histograms;

  Tallies(Selection rows) {
    this.rows = rows;
    int size = rows.to - rows.from;
    counts = new long[size];
    sums = new long[size];
    carries = new long[size];
    mins = new long[size];
    maxes = new long[size];
    marks = new ResetPoint(counts, sums);
    clearExtremes();
  }

  void clearExtremes() {
    Arrays.fill(mins, Long.MAX_VALUE);
    Arrays.fill(maxes, Long.MIN_VALUE);
  }

  /** Sets a row from the fields of a {@link ValueState}. */
  void set(int row, long pending, long count, long sum, int carry, long min, long max) {
    int i = row - rows.from;
    long pendingSum = ValueState.sumOf(pending);
    counts[i] = count + ValueState.countOf(pending);
    sums[i] = sum + pendingSum;
    // A stuck carry reads as one that grows with each event, so later periods saturate too.
    carries[i] =
        ValueState.isStuck(carry)
            ? Integer.signum(carry) * counts[i]
            : (long) carry + Amount.carryOf(sum, pendingSum);
    mins[i] = min;
    maxes[i] = max;
    if (histograms != null) {
      histograms[i] = null;
    }
  }

  /**
   * Adds the buckets of a {@link BucketState}, and the events in their words, after {@link #set}.
   */
  void addBuckets(int row, long pendingCount, long pendingSum, Histogram histogram) {
    int i = row - rows.from;
    counts[i] += pendingCount;
    addSum(i, pendingSum, 0);
    addHistogram(row, histogram);
  }

  private void addHistogram(int row, Histogram added) {
    if (!added.equals(Histogram.EMPTY)) {
      if (histograms == null) {
        histograms = new Histogram[counts.length];
      }
      histograms[row - rows.from] = histogram(row).plus(added);
    }
  }

  /** Adds a counter's word, which is unsigned. */
  void addCount(int row, long word) {
    addSum(row - rows.from, word, word < 0 ? 1 : 0);
  }

  /** Adds one row of {@code other}. */
  void add(int row, Tallies other) {
    int j = row - other.rows.from;
    add(row, other, other.mins[j], other.maxes[j]);
  }

  /** Adds one row of a cell whose extremes may reach back before the reset at {@code reset}. */
  void add(int row, Tallies cell, ResetPoint reset) {
    int j = row - cell.rows.from;
    long events = reset.eventsSince(row, cell.counts[j]);
    if (events == 0) {
      add(row, cell, Long.MAX_VALUE, Long.MIN_VALUE);
    } else if (events == 1) {
      long value = reset.valueSince(row, cell.sums[j]);
      add(row, cell, value, value);
    } else {
      add(row, cell);
    }
  }

  private void add(int row, Tallies other, long min, long max) {
    int i = row - rows.from;
    int j = row - other.rows.from;
    counts[i] += other.counts[j];
    addSum(i, other.sums[j], other.carries[j]);
    widen(row, min, max);
    addHistogram(row, other.histogram(row));
  }

  /** Makes a row's extremes enclose these. */
  void widen(int row, long min, long max) {
    int i = row - rows.from;
    mins[i] = Math.min(mins[i], min);
    maxes[i] = Math.max(maxes[i], max);
  }

  private void addSum(int i, long sum, long carry) {
    carries[i] += carry + Amount.carryOf(sums[i], sum);
    sums[i] += sum;
  }

  /** A copy of the rows of {@code part}. */
  Tallies copy(Selection part) {
    Tallies copy = new Tallies(part);
    copy.addAll(this);
    return copy;
  }

  /** Adds to each row that of {@code other}, which has at least these. */
  void addAll(Tallies other) {
    for (int row = rows.from; row < rows.to; row++) {
      add(row, other);
    }
  }

  /** Adds two counts, up to the limit of a {@code long}; a negative one is past that limit. */
  static long plus(long count, long more) {
    return Store.fits(count, more) ? count + more : Long.MAX_VALUE;
  }

  /** The events in some columns, up to the limit of a {@code long}. */
  long count(Layout layout, int from, int to) {
    long count = 0;
    for (int i = from - rows.from; i < to - rows.from; i++) {
      boolean isCounter = layout.content(i + rows.from) == Layout.Content.COUNTER;
      count = plus(count, !isCounter ? counts[i] : carries[i] == 0 ? sums[i] : Long.MAX_VALUE);
    }
    return count;
  }

  Histogram histogram(int row) {
    Histogram histogram = histograms == null ? null : histograms[row - rows.from];
    return histogram == null ? Histogram.EMPTY : histogram;
  }

  Amount amount(int row) {
    int i = row - rows.from;
    return new Amount(counts[i], sums[i], carries[i]);
  }

  long min(int row) {
    return mins[row - rows.from];
  }

  long max(int row) {
    return maxes[row - rows.from];
  }
}
