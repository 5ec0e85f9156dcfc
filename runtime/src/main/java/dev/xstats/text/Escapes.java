package dev.xstats.text;

/** Keeps users' text from passing for lines of ours. */
public final class Escapes {
  private Escapes() {}

  /** Whether some reader or terminal would take {@code c} for a line break or a command. */
  private static boolean isControl(char c) {
    return (Character.isISOControl(c) && c != '\t') || c == 0x2028 || c == 0x2029;
  }

  /** The character as a Java escape. */
  public static String escape(char c) {
    return "\\u" + Integer.toHexString(0x10000 | c).substring(1);
  }

  /**
   * A message whose later lines all begin with a space, so that none can pass for an event. A
   * newline at its end is left out.
   */
  public static String indented(String message) {
    String[] lines = message.split("\r?\n", -1);
    int count =
        lines.length > 1 && lines[lines.length - 1].isEmpty() ? lines.length - 1 : lines.length;
    StringBuilder text = new StringBuilder(oneLine(lines[0]));
    for (int i = 1; i < count; i++) {
      String line = withoutMarkers(oneLine(lines[i]));
      text.append(line.startsWith(" ") ? "\n" : "\n ").append(line);
    }
    return text.toString();
  }

  /** gasnet_trace acts on its marker words wherever in a line they are. */
  private static String withoutMarkers(String line) {
    return line.replace("GASNET_TRACE", "GASNET" + escape('_') + "TRACE");
  }

  /** A name from outside the program, which must not pass for a line's value, peer or position. */
  public static String inTraceLine(String name) {
    String text = withoutMarkers(oneLine(name));
    for (char c : new char[] {'=', '[', '{', '}'}) {
      text = text.indexOf(c) < 0 ? text : text.replace(String.valueOf(c), escape(c));
    }
    return text;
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
        line.append(escape(c));
      } else {
        line.append(c);
      }
    }
    return line.toString();
  }
}
