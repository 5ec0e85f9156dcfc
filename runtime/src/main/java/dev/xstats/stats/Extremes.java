package dev.xstats.stats;

import java.util.Arrays;

/** The least and greatest value of each column over some time. It is small while there are none. */
final class Extremes {
  private static final long[] NONE = {};

  private final Selection all;
  private long[] mins = NONE;
  private long[] maxes = NONE;

  Extremes(Selection all) {
    this.all = all;
  }

  /** Takes in the extremes of a reading of every column. */
  void include(Tallies reading) {
    for (int column : all.values) {
      include(column, reading.min(column), reading.max(column));
    }
  }

  void include(Extremes other) {
    for (int column = 0; column < other.mins.length; column++) {
      include(column, other.mins[column], other.maxes[column]);
    }
  }

  private void include(int column, long min, long max) {
    if (min > max) {
      return;
    }
    if (mins == NONE) {
      maxes = filled(Long.MIN_VALUE);
      mins = filled(Long.MAX_VALUE);
    }
    mins[column] = Math.min(mins[column], min);
    maxes[column] = Math.max(maxes[column], max);
  }

  private long[] filled(long value) {
    long[] array = new long[all.to];
    Arrays.fill(array, value);
    return array;
  }

  /** Widens the extremes of a reading to enclose these. */
  void widen(Tallies reading) {
    if (mins != NONE) {
      for (int column : reading.rows.values) {
        reading.widen(column, mins[column], maxes[column]);
      }
    }
  }
}
