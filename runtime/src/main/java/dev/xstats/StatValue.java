package dev.xstats;

import org.jspecify.annotations.Nullable;

/**
 * The figures of one row over a period, read as one. Times are in nanoseconds. An empty row reads
 * all zeros, a counter has only a count, and a gauge only {@link #current} and {@link #max}. Only
 * XStats implements this interface, and later releases may add to it.
 */
public interface StatValue {
  /** The number of events; for a counter, its total. */
  long count();

  /** The sum of the values, or the limit of {@code long} if it is {@link #saturated}. */
  long sum();

  /** The least value, or 0 unless {@link #hasMinMax}. */
  long min();

  /** The greatest value, or 0 unless {@link #hasMinMax}. For a gauge, its high-water mark. */
  long max();

  /** The mean, which is right even where the sum is saturated. */
  double mean();

  /**
   * The least value that {@code percent} of the values do not exceed, within 2%, and between {@link
   * #min} and {@link #max} where those are known. It is 0 for an empty row.
   *
   * @throws IllegalArgumentException unless {@code percent} is from 0 to 100
   * @throws IllegalStateException unless the row is declared with {@code percentiles = true}
   */
  long percentile(double percent);

  /** A gauge's level; 0 for the other kinds of row. */
  long current();

  /**
   * The figures of one constant of the enum that the row is declared {@code by}.
   *
   * @param constant null for the events that were recorded with null
   * @throws IllegalArgumentException if the constant is of another enum
   * @throws IllegalStateException if the row has no {@code by}, or this is one part already
   */
  @SuppressWarnings("exports") // Users need not have JSpecify.
  StatValue by(@Nullable Enum<?> constant);

  /**
   * The figures of the calls that failed, or of those that did not.
   *
   * @throws IllegalStateException if the row is not declared with {@code outcome}
   */
  default StatValue failed(boolean failed) {
    throw new IllegalStateException("The row is not declared with outcome");
  }

  /**
   * Whether a sampled timer left some calls untimed. The count is still exact, the sum and the mean
   * are estimates, and the other figures are those of the timed calls.
   */
  boolean estimated();

  /** False for an empty row, a counter, a gauge, and the difference of two snapshots. */
  boolean hasMinMax();

  /** Whether the sum, or a counter's count, is too great for a {@code long} and shows the limit. */
  boolean saturated();

  /** Whether the row was on at any time in the period. If not, its zeros mean nothing. */
  boolean collected();

  /** Whether the row was on for the whole period, so that it missed no event. */
  boolean complete();
}
