package dev.xstats.text;

import org.jspecify.annotations.Nullable;

/** Makes the text of a client's message. Nothing that the client passes can make it throw. */
public final class Messages {
  /** GASNet's limit: a message this long is cut here, and gets three dots. */
  private static final int CUT_AT = 1019;

  /** The most characters that {@link #cut} returns. */
  public static final int LONGEST = CUT_AT + 3;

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

  /** Describes what users' code threw, whose own {@code toString} may throw too. */
  public static String describe(Throwable thrown) {
    try {
      return String.valueOf(thrown);
    } catch (RuntimeException | Error again) {
      return thrown.getClass().getName();
    }
  }
}
