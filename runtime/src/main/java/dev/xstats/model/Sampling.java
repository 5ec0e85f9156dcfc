package dev.xstats.model;

import java.math.BigInteger;

/**
 * What a sampled timer knows of the calls that it did not time.
 *
 * @param untimed their number
 * @param drawn the calls that chance picked from among them. Calls that are timed in any case, as
 *     while tracing, say nothing about the others, and are not in it.
 */
public record Sampling(long untimed, Amount drawn) {
  /** The sampling of a row that is not sampled. */
  public static final Sampling NONE = new Sampling(0, Amount.ZERO);

  Sampling plus(Sampling other) {
    return new Sampling(untimed + other.untimed, drawn.plus(other.drawn));
  }

  Sampling minus(Sampling earlier) {
    return new Sampling(untimed - earlier.untimed, drawn.minus(earlier.drawn));
  }

  /** The time of the untimed calls, if each took the mean of those drawn; 0 if none was. */
  BigInteger estimatedTime() {
    return drawn.count() <= 0
        ? BigInteger.ZERO
        : drawn
            .exactSum()
            .multiply(BigInteger.valueOf(untimed))
            .divide(BigInteger.valueOf(drawn.count()));
  }
}
