package dev.xstats.text;

import java.util.Formattable;
import java.util.IllegalFormatException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Makes the text of a client's message. Nothing that the client passes can make it throw. */
public final class Messages {
  /** GASNet's limit: a message this long is cut here, and gets three dots. */
  private static final int CUT_AT = 1019;

  /** The most characters that {@link #cut} returns. */
  public static final int LONGEST = CUT_AT + 3;

  private static final int NOT_SIMPLE = -1;

  private Messages() {}

  /** The message within the length limit. */
  public static String cut(@Nullable String message) {
    String text = String.valueOf(message);
    if (text.length() < CUT_AT) {
      return text;
    }
    return text.substring(
            0, Character.isHighSurrogate(text.charAt(CUT_AT - 1)) ? CUT_AT - 1 : CUT_AT)
        + "...";
  }

  /** As {@link String#format} in the root locale, or a text that says why that failed. */
  public static String format(@Nullable String format, @Nullable Object @Nullable [] args) {
    String pattern = String.valueOf(format);
    // A lone null argument arrives as a null array.
    @Nullable Object[] values = args == null ? new Object[1] : args;
    try {
      if (isSimple(pattern, values)) {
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
      return "An argument of the format \"" + pattern + "\" threw " + describe(thrown);
    }
  }

  /** Describes what users' code threw, whose own {@code toString} may throw too. */
  public static String describe(Throwable thrown) {
    try {
      return String.valueOf(thrown);
    } catch (RuntimeException | Error again) {
      return thrown.getClass().getName();
    }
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
      char c;
      do {
        c = pattern.charAt(++at);
        if (c == '$' || c == '<') {
          return NOT_SIMPLE;
        }
      } while (c != '%' && !Character.isLetter(c));
      taken += c == '%' || c == 'n' ? 0 : 1;
    }
    return taken;
  }
}
