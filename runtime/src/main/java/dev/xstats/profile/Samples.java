package dev.xstats.profile;

/** The figures of one user event. */
public final class Samples {
  private long count;
  private double min = Double.POSITIVE_INFINITY;
  private double max = Double.NEGATIVE_INFINITY;
  private double sum;
  private double squares;

  Samples() {}

  /** Makes these the figures of {@code earlier} with one more sample. */
  void follow(Samples earlier, double value) {
    count = earlier.count + 1;
    min = value < earlier.min ? value : earlier.min;
    max = value > earlier.max ? value : earlier.max;
    sum = earlier.sum + value;
    squares = earlier.squares + value * value;
  }

  void copy(Samples other) {
    count = other.count;
    min = other.min;
    max = other.max;
    sum = other.sum;
    squares = other.squares;
  }

  /**
   * Adds each part to its sum, or subtracts it. It makes no call, so it cannot run out of stack
   * halfway.
   */
  static void addAll(Samples[] sums, Samples[] parts, int length, int sign) {
    for (int i = 0; i < length; i++) {
      Samples total = sums[i];
      Samples part = parts[i];
      total.count += sign * part.count;
      total.min = part.min < total.min ? part.min : total.min;
      total.max = part.max > total.max ? part.max : total.max;
      total.sum += sign * part.sum;
      total.squares += sign * part.squares;
    }
  }

  /** The number of samples. */
  public long count() {
    return count;
  }

  /** The least. */
  public double min() {
    return min;
  }

  /** The greatest. */
  public double max() {
    return max;
  }

  /** The mean, which neither rounding nor an overflowed sum takes past the extremes. */
  public double mean() {
    double mean = Double.isNaN(sum) ? 0 : sum / (double) count;
    return Math.min(Math.max(mean, min), max);
  }

  /** The sum of squares, which sticks at the largest {@code double}. */
  public double squares() {
    return Math.min(squares, Double.MAX_VALUE);
  }
}
