package dev.xstats.cli.render;

import dev.xstats.cli.model.Unit;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;

/** Writes figures with their units, the same in every locale. */
final class Quantities {
  private static final String SIZE_PREFIXES = "KMGT";
  private static final double LARGEST_EXACT_INTEGER = 0x1p53;
  private static final int CALLS_WIDTH = 6;

  private Quantities() {}

  static String format(double value, Unit unit) {
    return switch (unit) {
      case BYTES -> size(value);
      case MICROSECONDS -> time(value);
      case NUMBER -> number(value);
    };
  }

  /**
   * Formats as C's {@code %.Nf}, which rounds the exact binary value; Formatter rounds its decimal
   * form.
   */
  static String fixed(double value, int decimals) {
    String digits =
        new BigDecimal(Math.abs(value)).setScale(decimals, RoundingMode.HALF_EVEN).toPlainString();
    return value < 0 ? "-" + digits : digits;
  }

  /** A count in full, with as much of any fraction as fits the column. */
  static String calls(double calls) {
    String whole = Long.toString((long) calls);
    int decimals = CALLS_WIDTH - whole.length() - 1;
    if (calls == Math.rint(calls) || decimals < 1) {
      return whole;
    }
    return BigDecimal.valueOf(calls)
        .setScale(decimals, RoundingMode.DOWN)
        .stripTrailingZeros()
        .toPlainString();
  }

  private static String size(double bytes) {
    if (Math.abs(bytes) < 1024) {
      return fixed(bytes, 0) + " B";
    }
    double scaled = bytes / 1024;
    int prefix = 0;
    while (Math.abs(scaled) >= 1024 && prefix < SIZE_PREFIXES.length() - 1) {
      scaled /= 1024;
      prefix++;
    }
    return fixed(scaled, 2) + " " + SIZE_PREFIXES.charAt(prefix);
  }

  private static String time(double micros) {
    double magnitude = Math.abs(micros);
    if (magnitude < 1e3) {
      return fixed(micros, 1) + " us";
    }
    if (magnitude < 1e6) {
      return fixed(micros / 1e3, 1) + " ms";
    }
    return magnitude < 60e6 ? fixed(micros / 1e6, 1) + "  s" : fixed(micros / 60e6, 1) + "min";
  }

  private static String number(double value) {
    if (Math.abs(value) >= LARGEST_EXACT_INTEGER) {
      // The last digits were lost in the sum, so they are not shown.
      return String.format(
          Locale.ROOT,
          "%.3e",
          new BigDecimal(value).round(new MathContext(4, RoundingMode.HALF_EVEN)));
    }
    return fixed(value, value == Math.rint(value) ? 0 : 2);
  }
}
