package dev.xstats.bridge;

import dev.xstats.metrics.Family;
import dev.xstats.metrics.Figure;
import dev.xstats.metrics.Sample;
import dev.xstats.model.Buckets;
import java.util.Arrays;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * One series at one reading, with times in seconds. Like {@link Feed}, it is for XStats' own
 * bridges, and no method ever goes.
 */
public final class Point {
  private static final int SCALE = Buckets.PRECISION_BITS;
  private static final double BUCKETS_IN_A_NAT = (1 << SCALE) / Math.log(2);

  private final Sample sample;

  Point(Sample sample) {
    this.sample = sample;
  }

  /** The same object at every reading, for as long as the series goes on counting where it was. */
  public Object series() {
    return sample.series();
  }

  /** The labels by key. A value may be empty. It is the same map until the series gains a key. */
  public Map<String, String> labels() {
    return sample.series().labels();
  }

  /** The value; of a distribution, the sum. */
  public double value() {
    return sample.value();
  }

  /** The rising edges that a distribution was given, if any. */
  public double[] edges() {
    Family family = sample.series().family();
    double[] edges = new double[family.edges().size()];
    Arrays.setAll(edges, edge -> (double) family.edges().get(edge) / Figure.unitOf(family.kind()));
    return edges;
  }

  /** How many values are at most each edge, and last how many there are in all. */
  public long[] cumulativeCounts() {
    return sample.histogram().cumulate(sample.series().family().edges());
  }

  /** The exponential buckets have 2 to this power in each power of two. */
  public int scale() {
    return SCALE;
  }

  /**
   * The counts of exponential buckets, of which bucket 0 begins just above 1. Zeros are in none.
   *
   * @param sign 1 for the positive values, or -1 for the magnitudes of the negative ones
   */
  public NavigableMap<Integer, Long> exponentialCounts(int sign) {
    NavigableMap<Integer, Long> counts = new TreeMap<>();
    double unit = Figure.unitOf(sample.series().family().kind());
    sample
        .histogram()
        .buckets()
        .forEach(
            (bucket, count) -> {
              double value = sign * (double) Buckets.middle(bucket) / unit;
              if (value > 0) {
                counts.merge(indexOf(value), count, Long::sum);
              }
            });
    return counts;
  }

  /** The logarithm is taken of the fraction alone, so that it is exact for a power of two. */
  private static int indexOf(double value) {
    int exponent = Math.getExponent(value);
    return (exponent << SCALE)
        + (int) Math.ceil(Math.log(Math.scalb(value, -exponent)) * BUCKETS_IN_A_NAT)
        - 1;
  }
}
