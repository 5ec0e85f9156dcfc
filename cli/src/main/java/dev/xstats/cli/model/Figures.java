package dev.xstats.cli.model;

/** The minimum, maximum, total and count of one or more events. */
public record Figures(double min, double max, double total, long count) {
  public double average() {
    return total / count;
  }
}
