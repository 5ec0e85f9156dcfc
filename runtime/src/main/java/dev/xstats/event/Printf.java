package dev.xstats.event;

import dev.xstats.host.Headroom;
import dev.xstats.text.Messages;
import java.util.Formattable;
import java.util.IllegalFormatException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Formats a program's message. No format or argument makes it throw. */
public final class Printf {
  private static final int NOT_SIMPLE = -1;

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
    if (!isSimple) {
      // Which of the JDK's classes a Formatter initialises depends on the format and the values.
      Headroom.require();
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
      return "An argument of the format \"" + pattern + "\" threw " + Messages.describe(thrown);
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
