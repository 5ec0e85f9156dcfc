package dev.xstats;

/**
 * The figures of one row over a period, read as one. Times are in nanoseconds. An empty row reads
 * all zeros, and a counter has only a count. Only XStats implements this interface, and later
 * releases may add to it.
 */
public interface StatValue {
  /** The number of events; for a counter, its total. */
  long count();

  /** The sum of the values, or the limit of {@code long} if it is {@link #saturated}. */
  long sum();

  /** The least value, or 0 unless {@link #hasMinMax}. */
  long min();

  /** The greatest value, or 0 unless {@link #hasMinMax}. */
  long max();

  /** The mean, which is right even where the sum is saturated. */
  double mean();

  /** False for an empty row, a counter, and the difference of two snapshots. */
  boolean hasMinMax();

  /** Whether the sum, or a counter's count, is too great for a {@code long} and shows the limit. */
  boolean saturated();

  /** Whether the row was on at any time in the period. If not, its zeros mean nothing. */
  boolean collected();

  /** Whether the row was on for the whole period, so that it missed no event. */
  boolean complete();
}
