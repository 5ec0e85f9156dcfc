package dev.xstats.output;

import java.math.BigDecimal;
import java.math.RoundingMode;

/** Numbers as Argobots' profiler prints them. */
final class FancyNumbers {
  private static final int DIGIT_OF_ZERO = -99;
  private static final int CSV_DECIMALS = 10;

  private FancyNumbers() {}

  /** The place of the leading digit, except that 10, 100 and so on have one less. */
  static int digitOf(double value) {
    double magnitude = Math.abs(value);
    if (magnitude < 1e-10) {
      return DIGIT_OF_ZERO;
    }
    int digit = 0;
    for (; magnitude < 1; digit--) {
      magnitude *= 10;
    }
    for (; magnitude > 10; digit++) {
      magnitude *= 0.1;
    }
    return digit;
  }

  /** About three figures of a value, beside others whose leading digit is at {@code digit}. */
  static String fancy(double value, int digit) {
    if (digit <= -10) {
      return "0";
    }
    if (digit < -3 || digit > 5) {
      return fixed(value / Math.pow(10, digit), 2) + (digit < 0 ? "e" : "e+") + digit;
    }
    return digit >= 3 ? Long.toString((long) value) : wholeOrFixed(value, 2 - digit);
  }

  static String csv(double value) {
    return wholeOrFixed(value, CSV_DECIMALS);
  }

  private static String wholeOrFixed(double value, int decimals) {
    return fixed(value, value == Math.rint(value) ? 0 : decimals);
  }

  /** Rounds the exact binary value, as C does and {@code Formatter} does not. */
  private static String fixed(double value, int decimals) {
    return new BigDecimal(value).setScale(decimals, RoundingMode.HALF_EVEN).toPlainString();
  }
}
