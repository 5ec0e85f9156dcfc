package dev.xstats.cli.analyze;

import dev.xstats.cli.model.Figures;

/** The running minimum, maximum, total and count of some events. */
final class Tally {
  private double min = Double.POSITIVE_INFINITY;
  private double max = Double.NEGATIVE_INFINITY;
  private double total;
  private long count;

  void add(double value) {
    min = Math.min(min, value);
    max = Math.max(max, value);
    total += value;
    count++;
  }

  /** Adds another tally's events as if each had happened {@code times} times. */
  void add(Tally other, long times) {
    min = Math.min(min, other.min);
    max = Math.max(max, other.max);
    total += other.total * times;
    count += other.count * times;
  }

  long count() {
    return count;
  }

  Figures figures() {
    return new Figures(min, max, total, count);
  }
}
