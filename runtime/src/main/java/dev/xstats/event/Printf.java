package dev.xstats.event;

import dev.xstats.config.Letters;
import dev.xstats.host.Headroom;
import dev.xstats.text.Messages;
import java.util.Formattable;
import java.util.IllegalFormatException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Formats a program's message. No format or argument makes it throw. */
public final class Printf {
  private static final int NOT_SIMPLE = -1;

  /** Whether the JDK's classes for {@link #isCommon common} formats have been initialised. */
  private static volatile boolean isRehearsed;

  private Printf() {}

  /**
   * As {@link String#format} in the root locale, or a text that says why that failed.
   *
   * @throws VirtualMachineError if there is too little stack or heap
   */
  public static String format(@Nullable String format, @Nullable Object @Nullable [] args) {
    String pattern = String.valueOf(format);
    // A lone null argument arrives as a null array.
    @Nullable Object[] values = args == null ? new Object[1] : args;
    boolean isSimple = isSimple(pattern, values);
    if (!isSimple && !(isRehearsed && isCommon(pattern, values))) {
      Headroom.require();
      rehearse();
    }
    try {
      if (isSimple) {
        return formatSimply(pattern, values);
      }
      String text = String.format(Locale.ROOT, pattern, values);
      int taken = argumentsTaken(pattern);
      return taken == NOT_SIMPLE || taken == values.length
          ? text
          : mismatch(pattern, "it takes " + taken + " and was given " + values.length);
    } catch (IllegalFormatException e) {
      return mismatch(pattern, e.getClass().getSimpleName() + ": " + e.getMessage());
    } catch (Throwable thrown) {
      // Plain values run none of the program's code, so the caller had too little stack.
      if (thrown instanceof StackOverflowError overflow && isCommon(pattern, values)) {
        throw overflow;
      }
      return "An argument of the format \"" + pattern + "\" threw " + Messages.describe(thrown);
    }
  }

  /** A Formatter initialises classes as formats and values call for them, which needs room. */
  private static void rehearse() {
    if (!isRehearsed) {
      String unused =
          String.format(
              Locale.ROOT,
              "%,d %x %o %c %b %h %5s%n%f %8$e %8$g %8$a %8$s %f %9$s %10$s %10$f",
              1234L,
              1,
              1,
              'c',
              true,
              "",
              "",
              1.5e300,
              0.1f,
              Double.MIN_VALUE);
      isRehearsed = true;
    }
  }

  /** Whether the values are plain, and no conversion is of a date or to upper case. */
  private static boolean isCommon(String pattern, @Nullable Object[] values) {
    for (Object value : values) {
      if (!(value == null
          || value instanceof String
          || value instanceof Integer
          || value instanceof Long
          || value instanceof Double
          || value instanceof Float
          || value instanceof Boolean
          || value instanceof Character)) {
        return false;
      }
    }
    for (int at = pattern.indexOf('%'); at >= 0; at = pattern.indexOf('%', at + 1)) {
      at = conversionOf(pattern, at);
      if (at == pattern.length() || "tTSC".indexOf(pattern.charAt(at)) >= 0) {
        return false;
      }
    }
    return true;
  }

  /**
   * The index of the letter that ends the specifier at {@code percent}, or the pattern's length.
   */
  static int conversionOf(String pattern, int percent) {
    int at = percent + 1;
    while (at < pattern.length()
        && pattern.charAt(at) != '%'
        && Letters.of(pattern.charAt(at)) == Letters.NONE) {
      at++;
    }
    return at;
  }

  private static String mismatch(String pattern, String reason) {
    return "The format \"" + pattern + "\" does not match its arguments (" + reason + ")";
  }

  /** Whether there is only a bare %d or %s for each argument, which needs no Formatter. */
  private static boolean isSimple(String pattern, @Nullable Object[] values) {
    int used = 0;
    for (int at = pattern.indexOf('%'); at >= 0; at = pattern.indexOf('%', at + 2)) {
      if (at + 1 == pattern.length() || used == values.length) {
        return false;
      }
      Object value = values[used++];
      char conversion = pattern.charAt(at + 1);
      boolean integer = value instanceof Integer || value instanceof Long;
      if (!(conversion == 'd' && integer)
          && !(conversion == 's' && !(value instanceof Formattable))) {
        return false;
      }
    }
    return used == values.length;
  }

  private static String formatSimply(String pattern, @Nullable Object[] values) {
    StringBuilder text = new StringBuilder(pattern.length() + 16 * values.length);
    int from = 0;
    for (Object value : values) {
      int at = pattern.indexOf('%', from);
      text.append(pattern, from, at);
      if (value instanceof Integer || value instanceof Long) {
        text.append(((Number) value).longValue());
      } else {
        text.append(value);
      }
      from = at + 2;
    }
    return text.append(pattern, from, pattern.length()).toString();
  }

  /** How many arguments a valid format takes, unless it picks them by index and may skip some. */
  private static int argumentsTaken(String pattern) {
    int taken = 0;
    for (int at = pattern.indexOf('%'); at >= 0; at = pattern.indexOf('%', at + 1)) {
      int start = at;
      at = conversionOf(pattern, at);
      for (int flag = start; flag < at; flag++) {
        if (pattern.charAt(flag) == '$' || pattern.charAt(flag) == '<') {
          return NOT_SIMPLE;
        }
      }
      taken += pattern.charAt(at) == '%' || pattern.charAt(at) == 'n' ? 0 : 1;
    }
    return taken;
  }
}
