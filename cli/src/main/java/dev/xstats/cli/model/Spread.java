package dev.xstats.cli.model;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/**
 * How a number is spread over one or more ranks.
 *
 * @param rankOfMax the lowest rank that has the maximum, or {@link #NO_RANK}
 */
public record Spread(int ranks, BigInteger sum, BigInteger min, BigInteger max, int rankOfMax) {
  /** Stands for the ranks whose reports leave a row out, since it is empty. */
  private static final int NO_RANK = Integer.MAX_VALUE;

  public static Spread of(int rank, BigInteger value) {
    return new Spread(1, value, value, value, rank);
  }

  public static Spread ofZeros(int ranks) {
    return new Spread(ranks, BigInteger.ZERO, BigInteger.ZERO, BigInteger.ZERO, NO_RANK);
  }

  public Spread plus(Spread other) {
    int order = max.compareTo(other.max);
    Spread higher = order > 0 || (order == 0 && rankOfMax < other.rankOfMax) ? this : other;
    return new Spread(
        ranks + other.ranks, sum.add(other.sum), min.min(other.min), higher.max, higher.rankOfMax);
  }

  /** The mean of the ranks, to three places. */
  public BigDecimal mean() {
    return new BigDecimal(sum).divide(BigDecimal.valueOf(ranks), 3, RoundingMode.HALF_EVEN);
  }

  /** The rank with the most, or null if none stands out. */
  public @Nullable Integer highestRank() {
    return rankOfMax == NO_RANK || (ranks > 1 && min.equals(max)) ? null : rankOfMax;
  }

  /** By how many percent the maximum is above the mean; null if that has no meaning. */
  public @Nullable BigDecimal imbalance() {
    if (min.signum() < 0 || sum.signum() == 0) {
      return null;
    }
    BigInteger excess = max.multiply(BigInteger.valueOf(ranks)).subtract(sum);
    return new BigDecimal(excess)
        .movePointRight(2)
        .divide(new BigDecimal(sum), 1, RoundingMode.HALF_EVEN);
  }
}
