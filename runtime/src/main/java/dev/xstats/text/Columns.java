package dev.xstats.text;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/** The padding and rounding of C's {@code printf}, the same in every locale. */
public final class Columns {
  private Columns() {}

  /** As {@code %-Ns}. */
  public static String left(String text, int width) {
    return text + " ".repeat(Math.max(0, width - text.length()));
  }

  /** As {@code %Ns}. */
  public static String right(String text, int width) {
    return " ".repeat(Math.max(0, width - text.length())) + text;
  }

  /** The exact quotient to three places, ties to even. */
  public static String quotient(BigInteger dividend, BigInteger divisor) {
    return new BigDecimal(dividend)
        .divide(new BigDecimal(divisor), 3, RoundingMode.HALF_EVEN)
        .toPlainString();
  }

  /** Nanoseconds as microseconds to three places. */
  public static String micros(long nanos) {
    return BigDecimal.valueOf(nanos, 3).toPlainString();
  }

  /** Nanoseconds as seconds to six places. */
  public static String seconds(long nanos) {
    return BigDecimal.valueOf(nanos / 1000, 6).toPlainString();
  }
}
