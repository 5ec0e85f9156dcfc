package dev.xstats.text;

import org.jspecify.annotations.Nullable;

/** Makes the text of a client's message. Nothing that the client passes can make it throw. */
public final class Messages {
  /** GASNet's limit: a message this long is truncated here, and gets three dots. */
  private static final int LIMIT = 1019;

  /** The most characters that {@link #truncate} returns. */
  public static final int LONGEST = LIMIT + 3;

  private Messages() {}

  /** Whether a message of this many characters is left whole. */
  public static boolean fits(int length) {
    return length < LIMIT;
  }

  /** The message within the length limit. */
  public static String truncate(@Nullable String message) {
    String text = String.valueOf(message);
    if (fits(text.length())) {
      return text;
    }
    return text.substring(0, Character.isHighSurrogate(text.charAt(LIMIT - 1)) ? LIMIT - 1 : LIMIT)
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
