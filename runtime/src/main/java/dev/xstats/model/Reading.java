package dev.xstats.model;

import dev.xstats.annotations.StatKind;

/**
 * The figures of a row, or of several merged, over some period. A counter keeps its total in the
 * amount's sum. {@code lowest} is above {@code highest} where the extremes are not known.
 */
public record Reading(StatKind kind, Amount amount, long lowest, long highest) {
  /** A reading with no minimum or maximum. */
  public static Reading withoutExtremes(StatKind kind, Amount amount) {
    return new Reading(kind, amount, Long.MAX_VALUE, Long.MIN_VALUE);
  }

  /** Both readings together. */
  public Reading plus(Reading other) {
    return new Reading(
        kind,
        amount.plus(other.amount),
        Math.min(lowest, other.lowest),
        Math.max(highest, other.highest));
  }

  /** The number of events. */
  public long count() {
    return kind == StatKind.COUNTER ? amount.limitedSum() : amount.count();
  }

  /** The sum of the values; 0 for a counter. */
  public long sum() {
    return kind == StatKind.COUNTER ? 0 : amount.limitedSum();
  }

  /** Whether the sum, or a counter's count, is past the limit of a {@code long}. */
  public boolean saturated() {
    return amount.carry() != 0;
  }

  /** Whether {@link #min} and {@link #max} are recorded values. */
  public boolean hasExtremes() {
    return lowest <= highest;
  }

  /** The least value, or 0. */
  public long min() {
    return hasExtremes() ? lowest : 0;
  }

  /** The greatest value, or 0. */
  public long max() {
    return hasExtremes() ? highest : 0;
  }

  /** The mean of the exact sum, or 0. */
  public double mean() {
    if (amount.count() == 0) {
      return 0;
    }
    double mean = amount.exactSum().doubleValue() / (double) amount.count();
    // Rounding can put the mean of large values just outside them.
    return hasExtremes() ? Math.max((double) lowest, Math.min((double) highest, mean)) : mean;
  }
}
