package dev.xstats.config;

/** Sets of category letters, as the low 26 bits of an {@code int}. */
public final class Letters {
  /** No letter. */
  public static final int NONE = 0;

  /** Every letter. */
  public static final int ALL = (1 << 26) - 1;

  /** {@code U}, which no run-time mask switches off. */
  public static final int UNMASKED = 1 << ('U' - 'A');

  /** GASNet's order, then the letters that it lacks. {@code U} is never printed. */
  private static final String PRINT_ORDER = "GPRSWXBLAIOCDNHEFJKMQTVYZ";

  private Letters() {}

  /** The set of one letter in either case; empty for any other character. */
  public static int of(char letter) {
    int index = (letter | 0x20) - 'a';
    return index >= 0 && index < 26 ? 1 << index : NONE;
  }

  /** The set of the letters in {@code text}. */
  public static int of(String text) {
    int letters = NONE;
    for (int i = 0; i < text.length(); i++) {
      letters |= of(text.charAt(i));
    }
    return letters;
  }

  /** A message's category: the letter in upper case, and {@code H} for any other character. */
  public static char normalize(char category) {
    return of(category) == NONE ? 'H' : (char) (category & ~0x20);
  }

  /** Whether {@code letters} holds {@code letter}. */
  public static boolean contains(int letters, char letter) {
    return (letters & of(letter)) != 0;
  }

  /** The letters from A to Z that are not in the set. */
  public static String missingFrom(int letters) {
    StringBuilder missing = new StringBuilder();
    for (char letter = 'A'; letter <= 'Z'; letter++) {
      if (!contains(letters, letter)) {
        missing.append(letter);
      }
    }
    return missing.toString();
  }

  /** The letters in print order, without {@code U}. */
  static String format(int letters) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < PRINT_ORDER.length(); i++) {
      if (contains(letters, PRINT_ORDER.charAt(i))) {
        text.append(PRINT_ORDER.charAt(i));
      }
    }
    return text.toString();
  }
}
