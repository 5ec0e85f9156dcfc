package dev.xstats.model;

import java.math.BigInteger;

/**
 * A number of events and their exact sum, which is {@code carry * 2^64 + sum}. Sums are limited to
 * a {@code long} only when shown, so that a baseline can be taken from one that has overflowed.
 */
public record Amount(long count, long sum, long carry) {
  /** The amount of no event. */
  public static final Amount ZERO = new Amount(0, 0, 0);

  /** An amount with the sum that {@link #exactSum} gives. */
  public static Amount of(long count, BigInteger exactSum) {
    long sum = exactSum.longValue();
    long carry = exactSum.subtract(BigInteger.valueOf(sum)).shiftRight(Long.SIZE).longValue();
    return new Amount(count, sum, carry);
  }

  /** What {@code a + b} carries out of a {@code long}: -1, 0 or 1. */
  public static int carryOf(long a, long b) {
    long total = a + b;
    return ((a ^ total) & (b ^ total)) >= 0 ? 0 : Long.signum(b);
  }

  /** Both amounts together. */
  public Amount plus(Amount other) {
    return new Amount(
        count + other.count, sum + other.sum, carry + other.carry + carryOf(sum, other.sum));
  }

  /** What was added since {@code earlier}. */
  public Amount minus(Amount earlier) {
    long rest = sum - earlier.sum;
    return new Amount(
        count - earlier.count, rest, carry - earlier.carry - carryOf(rest, earlier.sum));
  }

  /** The sum, or the limit of {@code long} that it has passed. */
  public long limitedSum() {
    if (carry == 0) {
      return sum;
    }
    return carry > 0 ? Long.MAX_VALUE : Long.MIN_VALUE;
  }

  /** The whole sum. */
  public BigInteger exactSum() {
    return BigInteger.valueOf(carry).shiftLeft(Long.SIZE).add(BigInteger.valueOf(sum));
  }
}
