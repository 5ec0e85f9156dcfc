package dev.xstats.cli.model;

import dev.xstats.model.Reading;
import dev.xstats.model.StatKind;
import java.math.BigInteger;
import java.util.List;
import java.util.Locale;

/** A number that each rank has for a row. */
public enum Measure {
  COUNT,
  SUM,

  /** A timer's sum, in nanoseconds. */
  TIME,
  CURRENT,

  /** A gauge's high-water mark. */
  PEAK;

  /** The measures that a kind of row has. */
  public static List<Measure> of(StatKind kind) {
    return switch (kind) {
      case COUNTER -> List.of(COUNT);
      case INT_VAL -> List.of(COUNT, SUM);
      case TIME_VAL -> List.of(COUNT, TIME);
      case GAUGE -> List.of(CURRENT, PEAK);
    };
  }

  /** The number in full, even where it is past the limit of a {@code long}. */
  public BigInteger in(Reading reading) {
    return switch (this) {
      case COUNT ->
          reading.kind() == StatKind.COUNTER
              ? reading.amount().exactSum()
              : BigInteger.valueOf(reading.count());
      case SUM, TIME, CURRENT -> reading.estimate().exactSum();
      case PEAK -> BigInteger.valueOf(reading.max());
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
