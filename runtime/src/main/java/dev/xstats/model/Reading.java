package dev.xstats.model;

/**
 * The figures of a row, or of several merged, over some period. A counter keeps its total in the
 * amount's sum. A gauge keeps its level there, and its high-water mark in {@code highest}. For the
 * other kinds {@code lowest} is above {@code highest} where the extremes are not known.
 *
 * @param amount of a sampled timer, the calls that were timed, as are the extremes and histogram
 * @param histogram empty, or with percentiles exactly the values that the amount counts
 * @param sampling the calls of a sampled timer for which the clock was not read
 */
public record Reading(
    StatKind kind,
    Amount amount,
    long lowest,
    long highest,
    Histogram histogram,
    Sampling sampling) {
  /** A reading of a row that has no percentiles and is not sampled. */
  public Reading(StatKind kind, Amount amount, long lowest, long highest) {
    this(kind, amount, lowest, highest, Histogram.EMPTY, Sampling.NONE);
  }

  /** A reading with no minimum or maximum. */
  public static Reading withoutExtremes(StatKind kind, Amount amount) {
    return new Reading(kind, amount, Long.MAX_VALUE, Long.MIN_VALUE);
  }

  /** A gauge's reading. Its level may be past the limit of a {@code long}. */
  public static Reading ofGauge(Amount level, long highWaterMark) {
    return new Reading(StatKind.GAUGE, level, Long.MAX_VALUE, highWaterMark);
  }

  /** A copy with other extremes. */
  public Reading withExtremes(long min, long max) {
    return new Reading(kind, amount, min, max, histogram, sampling);
  }

  /** A copy with no extremes, or no high-water mark. */
  public Reading withoutExtremes() {
    return withExtremes(Long.MAX_VALUE, Long.MIN_VALUE);
  }

  /** Both readings together. Of gauges, it has the sum of the levels and the higher mark. */
  public Reading plus(Reading other) {
    return new Reading(
        kind,
        amount.plus(other.amount),
        Math.min(lowest, other.lowest),
        Math.max(highest, other.highest),
        histogram.plus(other.histogram),
        sampling.plus(other.sampling));
  }

  /** What was recorded since {@code earlier}, with no extremes. A gauge keeps its level. */
  public Reading minus(Reading earlier) {
    if (kind == StatKind.GAUGE) {
      return withoutExtremes();
    }
    return new Reading(
        kind,
        amount.minus(earlier.amount),
        Long.MAX_VALUE,
        Long.MIN_VALUE,
        histogram.minus(earlier.histogram),
        sampling.minus(earlier.sampling));
  }

  /** The number of events, timed or not; 0 for a gauge. */
  public long count() {
    return kind == StatKind.COUNTER ? amount.limitedSum() : amount.count() + sampling.untimed();
  }

  /** How many of a timer's calls were timed. */
  public long timed() {
    return amount.count();
  }

  /** Whether some calls were not timed, so that the times are estimates. */
  public boolean isEstimate() {
    return sampling.untimed() > 0;
  }

  /** The amount with the untimed calls added, at the mean time of those that chance picked. */
  public Amount estimate() {
    return isEstimate()
        ? Amount.of(count(), amount.exactSum().add(sampling.estimatedTime()))
        : amount;
  }

  /** What the mean is taken of: the {@link #estimate}, unless nothing is known of untimed calls. */
  public Amount measured() {
    return sampling.drawn().count() > 0 ? estimate() : amount;
  }

  /** The sum of the values, or its {@link #estimate}; 0 for a counter or a gauge. */
  public long sum() {
    return kind == StatKind.COUNTER || kind == StatKind.GAUGE ? 0 : estimate().limitedSum();
  }

  /** A gauge's level; 0 for the other kinds. */
  public long current() {
    return kind == StatKind.GAUGE ? amount.limitedSum() : 0;
  }

  /** Whether the sum, a counter's count or a gauge's level is past the limit of a {@code long}. */
  public boolean saturated() {
    return estimate().carry() != 0;
  }

  /** Whether {@link #min} and {@link #max} are recorded values; never for a gauge. */
  public boolean hasExtremes() {
    return kind != StatKind.GAUGE && lowest <= highest;
  }

  /** Whether this is a gauge's reading with a mark, which a difference of readings has not. */
  public boolean hasHighWaterMark() {
    return kind == StatKind.GAUGE && highest != Long.MIN_VALUE;
  }

  /** The least value, or 0. */
  public long min() {
    return hasExtremes() ? lowest : 0;
  }

  /** The greatest value, a gauge's high-water mark, or 0. */
  public long max() {
    return hasExtremes() || hasHighWaterMark() ? highest : 0;
  }

  /** The mean of the exact sum, or 0. */
  public double mean() {
    Amount measured = measured();
    if (measured.count() == 0) {
      return 0;
    }
    double mean = measured.exactSum().doubleValue() / (double) measured.count();
    // Rounding can put the mean of large values just outside them.
    return hasExtremes() ? Math.max((double) lowest, Math.min((double) highest, mean)) : mean;
  }

  /**
   * The least value that {@code percent} of the values do not exceed; see {@link
   * Histogram#percentile}.
   */
  public long percentile(double percent) {
    return histogram.percentile(percent, lowest, highest);
  }
}
