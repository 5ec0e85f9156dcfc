package dev.xstats.event;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.ArrayList;
import java.util.List;

/** What is worked out once about a constant format, for the caller and for the writer. */
final class ParsedFormat {
  /** A longer width or precision could keep the one writer busy, or fill the heap. */
  private static final int MOST_DIGITS = 3;

  final String text;

  /** Its number in records. */
  final int id;

  /** A bit for each argument that is known to be used only through its {@code toString}. */
  final int shownAsText;

  /**
   * The text before, between and after the specifiers. Empty unless that is printable ASCII and
   * each specifier is a bare %d or %s.
   */
  final byte[][] literals;

  /** Whether another thread can format it later, with the same result and at a bounded cost. */
  final boolean isDeferrable;

  ParsedFormat(String text, int id) {
    this.id = id;
    this.text = text;
    int arguments = 0;
    int asText = 0;
    List<byte[]> pieces = new ArrayList<>();
    boolean isBare = isPrintableAscii(text);
    boolean isIndexed = false;
    boolean deferrable = true;
    int from = 0;
    for (int at = text.indexOf('%'); at >= 0; at = text.indexOf('%', from)) {
      int end = Printf.conversionOf(text, at);
      char letter = end < text.length() ? text.charAt(end) : '%';
      String flags = text.substring(at + 1, end);
      isBare &= flags.isEmpty() && (letter == 'd' || letter == 's');
      isIndexed |= flags.indexOf('$') >= 0 || flags.indexOf('<') >= 0;
      // A date depends on the default time zone, which may change.
      deferrable &= letter != 't' && letter != 'T' && !hasLongNumber(flags);
      if (letter != '%' && letter != 'n' && arguments < ArgumentWords.MOST_ARGUMENTS) {
        asText |= letter == 's' || letter == 'S' ? 1 << arguments : 0;
        arguments++;
      }
      pieces.add(text.substring(from, at).getBytes(US_ASCII));
      from = Math.min(end + 1, text.length());
    }
    pieces.add(text.substring(from).getBytes(US_ASCII));
    shownAsText = isIndexed ? 0 : asText;
    literals = isBare ? pieces.toArray(new byte[0][]) : new byte[0][];
    isDeferrable = deferrable;
  }

  private static boolean isPrintableAscii(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) < ' ' || text.charAt(i) > '~') {
        return false;
      }
    }
    return true;
  }

  private static boolean hasLongNumber(String flags) {
    int digits = 0;
    for (int i = 0; i < flags.length() && digits <= MOST_DIGITS; i++) {
      digits = flags.charAt(i) >= '0' && flags.charAt(i) <= '9' ? digits + 1 : 0;
    }
    return digits > MOST_DIGITS;
  }
}
