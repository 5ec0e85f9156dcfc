package dev.xstats.model;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** How many values fell in each of the {@link Buckets}. Immutable; it holds no empty bucket. */
public final class Histogram {
  /** The histogram of no value. */
  public static final Histogram EMPTY = new Histogram(new int[0], new long[0]);

  private final int[] indexes;
  private final long[] counts;

  private Histogram(int[] indexes, long[] counts) {
    this.indexes = indexes;
    this.counts = counts;
  }

  /**
   * A histogram with these counts by bucket index.
   *
   * @throws IllegalArgumentException if there is no such bucket, or a count is negative
   */
  public static Histogram of(Map<Integer, Long> countsByIndex) {
    Builder builder = new Builder(countsByIndex.size());
    new TreeMap<>(countsByIndex).forEach(builder::add);
    return builder.build();
  }

  /** The counts by bucket index, as {@link #of} takes them. */
  public SortedMap<Integer, Long> buckets() {
    SortedMap<Integer, Long> buckets = new TreeMap<>();
    for (int i = 0; i < indexes.length; i++) {
      buckets.put(indexes[i], counts[i]);
    }
    return buckets;
  }

  /** The number of values. */
  public long count() {
    return Arrays.stream(counts).sum();
  }

  /** The least value of the lowest bucket; 0 if there is none. */
  public long least() {
    return indexes.length == 0 ? 0 : Buckets.lowest(indexes[0]);
  }

  /** A histogram of the values of both. */
  public Histogram plus(Histogram other) {
    return indexes.length == 0 ? other : combine(other, 1);
  }

  /** The values that were added since {@code earlier}. */
  Histogram minus(Histogram earlier) {
    return combine(earlier, -1);
  }

  private Histogram combine(Histogram other, int sign) {
    if (other.indexes.length == 0) {
      return this;
    }
    Builder result = new Builder(indexes.length + other.indexes.length);
    int ours = 0;
    int theirs = 0;
    while (ours < indexes.length || theirs < other.indexes.length) {
      int index = Math.min(indexAt(ours), other.indexAt(theirs));
      long count = indexAt(ours) == index ? counts[ours++] : 0;
      result.add(
          index, other.indexAt(theirs) == index ? count + sign * other.counts[theirs++] : count);
    }
    return result.build();
  }

  private int indexAt(int position) {
    return position < indexes.length ? indexes[position] : Integer.MAX_VALUE;
  }

  /**
   * The least value that {@code percent} of the values do not exceed, to within 1/64; 0 if there is
   * none. Where the extremes are known the result lies between them, and the first and last ranks
   * are exact.
   *
   * @param min the least value, or above {@code max} if the extremes are not known
   * @throws IllegalArgumentException unless {@code percent} is from 0 to 100
   */
  public long percentile(double percent, long min, long max) {
    if (!(percent >= 0 && percent <= 100)) {
      throw new IllegalArgumentException("A percentile is from 0 to 100, not " + percent);
    }
    long count = count();
    if (count == 0) {
      return 0;
    }
    long rank = rankOf(percent, count);
    long middle = Buckets.middle(bucketAt(rank));
    if (min > max) {
      return middle;
    }
    return rank == 1 ? min : rank == count ? max : Math.max(min, Math.min(max, middle));
  }

  /** In decimal, since in binary 99.9% of 1,000 is just over 999. */
  private static long rankOf(double percent, long count) {
    BigDecimal share = BigDecimal.valueOf(percent).multiply(BigDecimal.valueOf(count, 2));
    return Math.max(1, share.setScale(0, RoundingMode.CEILING).longValue());
  }

  private int bucketAt(long rank) {
    int position = 0;
    for (long seen = counts[0]; seen < rank; seen += counts[position]) {
      position++;
    }
    return indexes[position];
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Histogram histogram
        && Arrays.equals(indexes, histogram.indexes)
        && Arrays.equals(counts, histogram.counts);
  }

  @Override
  public int hashCode() {
    return 31 * Arrays.hashCode(indexes) + Arrays.hashCode(counts);
  }

  @Override
  public String toString() {
    return buckets().toString();
  }

  /** Makes a histogram from buckets in rising order of index. */
  public static final class Builder {
    private final int[] indexes;
    private final long[] counts;
    private int size;

    /** Starts a histogram of at most {@code capacity} buckets. */
    public Builder(int capacity) {
      indexes = new int[capacity];
      counts = new long[capacity];
    }

    /**
     * Adds the next bucket.
     *
     * @throws IllegalArgumentException if there is no such bucket, it is out of order, or the count
     *     is negative
     */
    public void add(int index, long count) {
      if (index < Buckets.FIRST || index > Buckets.LAST) {
        throw new IllegalArgumentException(
            "bucket " + index + " is not from " + Buckets.FIRST + " to " + Buckets.LAST);
      }
      if (size > 0 && index <= indexes[size - 1]) {
        throw new IllegalArgumentException("bucket " + index + " follows " + indexes[size - 1]);
      }
      if (count < 0) {
        throw new IllegalArgumentException("bucket " + index + " has the count " + count);
      }
      if (count > 0) {
        indexes[size] = index;
        counts[size++] = count;
      }
    }

    /** The histogram of the buckets added so far. */
    public Histogram build() {
      return size == 0
          ? EMPTY
          : new Histogram(Arrays.copyOf(indexes, size), Arrays.copyOf(counts, size));
    }
  }

  /**
   * For each rising edge, how many values are at most that, and last how many there are in all. The
   * bucket that holds an edge counts whole, so a value up to 1/32 above the edge may count too.
   */
  public long[] cumulate(List<Long> edges) {
    long[] below = new long[edges.size() + 1];
    long seen = 0;
    int position = 0;
    for (int edge = 0; edge < below.length; edge++) {
      int last = edge < edges.size() ? Buckets.indexOf(edges.get(edge)) : Buckets.LAST;
      while (indexAt(position) <= last) {
        seen += counts[position++];
      }
      below[edge] = seen;
    }
    return below;
  }
}
