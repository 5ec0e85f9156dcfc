package dev.xstats.metrics;

import dev.xstats.model.Amount;
import dev.xstats.model.Reading;
import dev.xstats.model.StatKind;
import java.util.List;
import java.util.Locale;

/** What a series says of a row. Its word follows the row's in the name. */
enum Figure {
  COUNT(true, "total since the start"),
  TIME(true, "time of all calls"),
  /** Not a counter, as values are signed. Prometheus keeps the ending "sum" for its own types. */
  SUMMED(false, "sum of all values"),
  MAX(false, "recent maximum"),
  BUCKETS(true, "events of at most the label upto"),
  CURRENT(false, "level"),
  PEAK(false, "high-water mark");

  private static final double NANOS_PER_SECOND = 1e9;

  final boolean isCounter;
  final String meaning;

  Figure(boolean isCounter, String meaning) {
    this.isCounter = isCounter;
    this.meaning = meaning;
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
      case MAX, PEAK ->
          (double) reading.max() / (reading.kind() == StatKind.TIME_VAL ? NANOS_PER_SECOND : 1);
      case BUCKETS -> throw new IllegalStateException("Buckets have a value for each bound");
    };
  }

  boolean isMaximum() {
    return this == MAX || this == PEAK;
  }

  /** The value of a series that two sources share. */
  double merge(double one, double other) {
    return isMaximum() ? Math.max(one, other) : one + other;
  }

  private static double sumOf(Amount amount) {
    return amount.carry() == 0 ? (double) amount.sum() : amount.exactSum().doubleValue();
  }
}
