package dev.xstats.metrics;

import dev.xstats.model.Amount;
import dev.xstats.model.Reading;
import dev.xstats.model.StatKind;
import java.util.List;
import java.util.Locale;

/** What a series says of a row. Its word follows the row's in the name. */
public enum Figure {
  COUNT(true, "total since the start"),
  TIME(true, "time of all calls"),
  /** Not a counter, as values are signed. Prometheus keeps the ending "sum" for its own types. */
  SUMMED(false, "sum of all values"),
  MAX(false, "recent maximum"),
  BUCKETS(true, "events of at most the label upto"),
  CURRENT(false, "level"),
  PEAK(false, "high-water mark"),
  /** All that a row with percentiles has recorded. Its value is the sum. */
  DISTRIBUTION(false, "all values since the start"),
  /** One bucket of a distribution, for a system that cannot be handed a histogram. */
  HISTOGRAM(true, "events of at most the label le");

  private static final double NANOS_PER_SECOND = 1e9;

  private final boolean isCounter;
  private final String meaning;

  Figure(boolean isCounter, String meaning) {
    this.isCounter = isCounter;
    this.meaning = meaning;
  }

  /** Whether its values never fall. */
  public boolean isCounter() {
    return isCounter;
  }

  /** Whether it adds up events since the start. */
  boolean isTotal() {
    return isCounter || this == SUMMED || this == DISTRIBUTION;
  }

  /** What it is, in words that hold for any row. */
  public String meaning() {
    return meaning;
  }

  /** The figures that a kind of row has, buckets aside. */
  static List<Figure> of(StatKind kind) {
    return switch (kind) {
      case COUNTER -> List.of(COUNT);
      case INT_VAL -> List.of(COUNT, SUMMED, MAX);
      case TIME_VAL -> List.of(COUNT, TIME, MAX);
      case GAUGE -> List.of(CURRENT, PEAK);
    };
  }

  String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  /**
   * The figure's value in a reading, with times in seconds. A sum goes on past the limit of a
   * {@code long}.
   */
  double valueOf(Reading reading) {
    return switch (this) {
      case COUNT ->
          reading.kind() == StatKind.COUNTER ? sumOf(reading.amount()) : (double) reading.count();
      case TIME -> sumOf(reading.estimate()) / NANOS_PER_SECOND;
      case SUMMED, CURRENT -> sumOf(reading.amount());
      case MAX, PEAK -> (double) reading.max() / unitOf(reading.kind());
      case DISTRIBUTION -> sumOf(reading.amount()) / unitOf(reading.kind());
      case BUCKETS, HISTOGRAM ->
          throw new IllegalStateException("Buckets have a value for each bound");
    };
  }

  /** Whether series together have the greatest of their values, and not the sum. */
  public boolean isMaximum() {
    return this == MAX || this == PEAK;
  }

  /** How many of a row's own units make one of its metrics'. */
  public static double unitOf(StatKind kind) {
    return kind == StatKind.TIME_VAL ? NANOS_PER_SECOND : 1;
  }

  private static double sumOf(Amount amount) {
    return amount.carry() == 0 ? (double) amount.sum() : amount.exactSum().doubleValue();
  }
}
