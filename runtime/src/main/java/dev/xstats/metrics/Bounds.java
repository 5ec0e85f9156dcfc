package dev.xstats.metrics;

import dev.xstats.model.Buckets;
import dev.xstats.model.Histogram;
import dev.xstats.model.StatKind;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.LongStream;

/**
 * The upper bounds of the exported buckets, by position. Each is the greatest value of one of the
 * {@link Buckets}, so the counts are exact, and is at most a fifth above the least of its own.
 *
 * <p>A sum over processes is right only if each has every bound above its least value, and a rate
 * misses the first events of a new series. So a row has all the bounds that are not negative from
 * the start. Only negative ones, which few rows need, come as values reach them.
 */
final class Bounds {
  private static final int TOP_POWER = 40;

  /** A clock read takes about this many nanoseconds, so no timer needs a lower bound. */
  private static final long LEAST_TIME = 31;

  private static final long[] VALUES = values();

  /** The position of infinity, which is the last. */
  static final int LAST = VALUES.length;

  private Bounds() {}

  private static long[] values() {
    LongStream.Builder natural = LongStream.builder();
    LongStream.concat(LongStream.range(0, 10), LongStream.of(11, 13, 15, 18, 22, 26, 31))
        .forEach(natural);
    for (int shift = 0; shift < TOP_POWER - Buckets.PRECISION_BITS; shift++) {
      // 32 times the fourth roots of two.
      for (long next : new long[] {38, 45, 54, 64}) {
        natural.add((next << shift) - 1);
      }
    }
    LongStream mirrored = natural.build().flatMap(bound -> LongStream.of(bound, -2 - bound));
    return LongStream.concat(mirrored, LongStream.of(-1)).sorted().toArray();
  }

  /** The position of the first bound that a row with these values needs. */
  static int first(StatKind kind, Histogram values) {
    if (values.least() < 0) {
      // Prometheus interpolates up from the bound before, which must be there.
      return Math.max(0, positionOf(values.least()) - 1);
    }
    return positionOf(kind == StatKind.TIME_VAL ? LEAST_TIME : 0);
  }

  private static int positionOf(long value) {
    int found = Arrays.binarySearch(VALUES, value);
    return found >= 0 ? found : ~found;
  }

  /** A bound as a label's value; a time is in seconds. */
  static String text(StatKind kind, int position) {
    return position == LAST
        ? "+Inf"
        : BigDecimal.valueOf(VALUES[position], kind == StatKind.TIME_VAL ? 9 : 0).toPlainString();
  }

  /** For each position, how many of the values are at most its bound. */
  static long[] cumulate(Histogram values) {
    long[] counts = new long[LAST + 1];
    for (Map.Entry<Integer, Long> bucket : values.buckets().entrySet()) {
      counts[positionOf(Buckets.highest(bucket.getKey()))] += bucket.getValue();
    }
    for (int position = 1; position <= LAST; position++) {
      counts[position] += counts[position - 1];
    }
    return counts;
  }
}
