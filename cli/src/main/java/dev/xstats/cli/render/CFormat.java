package dev.xstats.cli.render;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;

/**
 * C's printf conversions. Java's differ: they round a decimal form of the value rather than the
 * value, round ties up, and keep the trailing zeros of {@code %G}.
 */
final class CFormat {
  private static final int LOWEST_PLAIN_EXPONENT = -4;
  private static final double LARGEST_EXACT_INTEGER = 0x1p53;

  private CFormat() {}

  /** Formats as C's {@code %W.Df}. */
  static String fixed(double value, int width, int decimals) {
    if (!Double.isFinite(value)) {
      return pad(notFinite(value), width);
    }
    return pad(sign(value) + Quantities.fixed(Math.abs(value), decimals), width);
  }

  /** Formats as C's {@code %W.PG}. */
  static String general(double value, int width, int precision) {
    if (value > 0 && value < LARGEST_EXACT_INTEGER && value == Math.rint(value)) {
      String whole = Long.toString((long) value);
      if (whole.length() <= precision) {
        return pad(whole, width);
      }
    }
    return pad(general(value, precision, false), width);
  }

  /** Formats as C's {@code %#.PG}, which keeps the point and the trailing zeros. */
  static String generalInFull(double value, int precision) {
    return general(value, precision, true);
  }

  /** Formats as C's {@code %Wd}. */
  static String whole(long value, int width) {
    return pad(Long.toString(value), width);
  }

  /** Formats a value that is not negative as C's {@code %0Wd}. */
  static String zeroPadded(long value, int width) {
    return whole(value, width).replace(' ', '0');
  }

  private static String general(double value, int precision, boolean inFull) {
    if (!Double.isFinite(value)) {
      return notFinite(value).toUpperCase(Locale.ROOT);
    }
    BigDecimal rounded =
        new BigDecimal(Math.abs(value)).round(new MathContext(precision, RoundingMode.HALF_EVEN));
    int exponent = rounded.precision() - rounded.scale() - 1;
    if (exponent >= LOWEST_PLAIN_EXPONENT && exponent < precision) {
      return sign(value) + digits(rounded, precision - 1 - exponent, inFull);
    }
    return sign(value)
        + digits(rounded.scaleByPowerOfTen(-exponent), precision - 1, inFull)
        + (exponent < 0 ? "E-" : "E+")
        + zeroPadded(Math.abs(exponent), 2);
  }

  private static String digits(BigDecimal value, int decimals, boolean inFull) {
    if (!inFull) {
      return value.stripTrailingZeros().toPlainString();
    }
    String digits = value.setScale(decimals, RoundingMode.UNNECESSARY).toPlainString();
    return decimals == 0 ? digits + "." : digits;
  }

  private static String notFinite(double value) {
    return Double.isNaN(value) ? "nan" : sign(value) + "inf";
  }

  private static String sign(double value) {
    return Math.copySign(1, value) < 0 ? "-" : "";
  }

  private static String pad(String text, int width) {
    return text.length() >= width ? text : " ".repeat(width - text.length()) + text;
  }
}
