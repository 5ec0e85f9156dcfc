package dev.xstats.cli.render;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;

/** Writes exact figures, the same in every locale. */
final class Numbers {
  private static final List<String> TIME_UNITS = List.of("ns", "us", "ms", "s");

  private Numbers() {}

  /** Formats a number with no exponent, and no zero at the end of a fraction. */
  static String plain(BigDecimal number) {
    return number.stripTrailingZeros().toPlainString();
  }

  static String format(BigInteger number, boolean isNanos) {
    return format(new BigDecimal(number), isNanos);
  }

  /** A plain number, or a time in the unit that suits it. */
  static String format(BigDecimal number, boolean isNanos) {
    if (!isNanos) {
      return plain(number);
    }
    int digits = number.setScale(0, RoundingMode.HALF_EVEN).precision();
    int unit = Math.min((digits - 1) / 3, TIME_UNITS.size() - 1);
    BigDecimal scaled = number.movePointLeft(3 * unit);
    return scaled.setScale(unit == 0 ? 0 : 3, RoundingMode.HALF_EVEN) + " " + TIME_UNITS.get(unit);
  }

  static String time(long nanos) {
    return format(BigDecimal.valueOf(nanos), true);
  }

  static String time(double nanos) {
    return time(Math.round(nanos));
  }

  static String counted(long count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }
}
