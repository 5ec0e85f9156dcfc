package dev.xstats.stats;

/** The count and the low word of the sum of every column of a cell, at the moment of a reset. */
final class ResetPoint {
  private final long[] counts;
  private final long[] sums;

  ResetPoint(long[] counts, long[] sums) {
    this.counts = counts;
    this.sums = sums;
  }

  /** How many events a row that now has {@code count} has had since. */
  long eventsSince(int row, long count) {
    return count - counts[row];
  }

  /** The value of the only event since, of a row that now has {@code sum}. */
  long valueSince(int row, long sum) {
    return sum - sums[row];
  }
}
