package dev.xstats.model;

import java.math.BigInteger;

/** One figure over the tasks for which it is known, of which there is at least one. */
public record TaskSpread(long count, BigInteger sum, long min, long max) {
  /** The mean of the tasks. */
  public double mean() {
    return sum.doubleValue() / count;
  }
}
