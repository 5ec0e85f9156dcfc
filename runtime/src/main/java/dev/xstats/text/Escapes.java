package dev.xstats.text;

/** Keeps users' text from passing for lines of ours. */
public final class Escapes {
  private Escapes() {}

  /** Whether some reader or terminal would take {@code c} for a line break or a command. */
  public static boolean isControl(char c) {
    return (Character.isISOControl(c) && c != '\t') || c == 0x2028 || c == 0x2029;
  }

  /** The text with each control character written as its Java escape. */
  public static String oneLine(String text) {
    StringBuilder line = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '\n') {
        line.append("\\n");
      } else if (c == '\r') {
        line.append("\\r");
      } else if (isControl(c)) {
        line.append("\\u").append(Integer.toHexString(0x10000 | c), 1, 5);
      } else {
        line.append(c);
      }
    }
    return line.toString();
  }
}
