package dev.xstats.cli.model;

/** The statistics of a value that a thread reported. */
public record UserEvent(
    String name, double samples, double max, double min, double mean, double squares) {

  public static UserEvent empty(String name) {
    return new UserEvent(name, 0, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, 0, 0);
  }

  /** Merges the samples of both events, under this one's name. */
  public UserEvent plus(UserEvent other) {
    if (other.samples == 0) {
      return this;
    }
    double both = samples + other.samples;
    return new UserEvent(
        name,
        both,
        Math.max(max, other.max),
        Math.min(min, other.min),
        (mean * samples + other.mean * other.samples) / both,
        squares + other.squares);
  }

  public double deviation() {
    return Math.sqrt(Math.abs(squares / samples - mean * mean));
  }
}
