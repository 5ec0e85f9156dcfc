package dev.xstats.opentelemetry;

import dev.xstats.bridge.Point;
import io.opentelemetry.sdk.metrics.data.ExponentialHistogramBuckets;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * What a series has added up since a time. All but {@code start} and {@code sum} are empty unless
 * it is a distribution.
 *
 * @param start in nanoseconds of the epoch
 */
record Totals(
    long start,
    double sum,
    long count,
    NavigableMap<Integer, Long> positive,
    NavigableMap<Integer, Long> negative) {
  static Totals of(Point point, long start) {
    long[] counts = point.cumulativeCounts();
    return new Totals(
        start,
        point.value(),
        counts[counts.length - 1],
        point.exponentialCounts(1),
        point.exponentialCounts(-1));
  }

  /** What was added since an earlier reading, which was taken at {@code time}. */
  Totals since(Totals earlier, long time) {
    return new Totals(
        time,
        sum - earlier.sum,
        count - earlier.count,
        minus(positive, earlier.positive),
        minus(negative, earlier.negative));
  }

  private static NavigableMap<Integer, Long> minus(
      NavigableMap<Integer, Long> now, NavigableMap<Integer, Long> earlier) {
    NavigableMap<Integer, Long> added = new TreeMap<>(now);
    earlier.forEach(
        (index, count) ->
            added.computeIfPresent(index, (same, all) -> all.equals(count) ? null : all - count));
    return added;
  }

  /** Buckets in the SDK's form, which has no gaps. */
  static ExponentialHistogramBuckets dense(int scale, NavigableMap<Integer, Long> counts) {
    List<Long> all = new ArrayList<>();
    int first = counts.isEmpty() ? 0 : counts.firstKey();
    for (int index = first; !counts.isEmpty() && index <= counts.lastKey(); index++) {
      all.add(counts.getOrDefault(index, 0L));
    }
    return ExponentialHistogramBuckets.create(scale, first, all);
  }
}
