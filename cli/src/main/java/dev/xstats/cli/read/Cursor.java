package dev.xstats.cli.read;

/** A place in a line of UTF-8 bytes. Parsing bytes spares decoding the lines that are not used. */
final class Cursor {
  /** What the number readers return when there is no number, or one too long. */
  static final long NO_NUMBER = Long.MIN_VALUE;

  private static final int MAX_LONG_DIGITS = 18;
  private static final int MAX_EXACT_DIGITS = 15;
  private static final int MAX_NUMBER_BYTES = 40;
  private static final boolean[] IDENTIFIER_BYTES = new boolean[256];

  static {
    for (int i = ' '; i < IDENTIFIER_BYTES.length; i++) {
      IDENTIFIER_BYTES[i] = i >= 0x80 || Character.isJavaIdentifierPart(i);
    }
  }

  private final byte[] bytes;
  private final TextCache texts = new TextCache();
  private int at;
  private int end;

  /**
   * Makes a cursor. The array must go on for eight bytes after any line, since eight are read at
   * once.
   */
  Cursor(byte[] bytes) {
    this.bytes = bytes;
  }

  void select(int from, int to) {
    at = from;
    end = to;
  }

  int at() {
    return at;
  }

  int end() {
    return end;
  }

  void moveTo(int index) {
    at = index;
  }

  boolean atEnd() {
    return at >= end;
  }

  /** The next byte, or 0 at the end. */
  int peek() {
    return at < end ? bytes[at] & 0xff : 0;
  }

  boolean skip(char expected) {
    if (peek() != expected) {
      return false;
    }
    at++;
    return true;
  }

  boolean skip(Token expected) {
    if (!matches(at, expected)) {
      return false;
    }
    at += expected.length();
    return true;
  }

  /** Moves past the next {@code wanted}; stays if there is none. */
  boolean skipPast(Token wanted) {
    for (int i = at, last = end - wanted.length(); i <= last; i++) {
      if (wanted.isAt(bytes, i)) {
        at = i + wanted.length();
        return true;
      }
    }
    return false;
  }

  /** Moves to the next {@code wanted}, or else to the end. */
  boolean seek(char wanted) {
    int i = at;
    while (i < end && bytes[i] != wanted) {
      i++;
    }
    at = i;
    return i < end;
  }

  /** Moves to the next digit, or else to the end. */
  boolean seekDigit() {
    while (at < end && !isDigit(bytes[at])) {
      at++;
    }
    return at < end;
  }

  /** The index of the last {@code wanted} in {@code [from, to)}, or -1. */
  int lastIndexOf(char wanted, int from, int to) {
    for (int i = to - 1; i >= from; i--) {
      if (bytes[i] == wanted) {
        return i;
      }
    }
    return -1;
  }

  void skipSpaces() {
    while (peek() == ' ') {
      at++;
    }
  }

  boolean skipDigits() {
    int from = at;
    int i = from;
    while (i < end && isDigit(bytes[i])) {
      i++;
    }
    at = i;
    return i > from;
  }

  /** Skips what may be a Java identifier; any character outside ASCII passes here. */
  boolean skipIdentifier() {
    int from = at;
    if (isDigit(peek())) {
      return false;
    }
    int i = from;
    while (i < end && IDENTIFIER_BYTES[bytes[i] & 0xff]) {
      i++;
    }
    at = i;
    return i > from;
  }

  long unsigned() {
    int from = at;
    long value = 0;
    int i = from;
    while (i < end && isDigit(bytes[i])) {
      value = value * 10 + (bytes[i++] - '0');
    }
    at = i;
    return i == from || i - from > MAX_LONG_DIGITS ? NO_NUMBER : value;
  }

  long signed() {
    // Negation leaves NO_NUMBER as it is.
    return skip('-') ? -unsigned() : unsigned();
  }

  long hex() {
    int from = at;
    long value = 0;
    for (int digit; (digit = Character.digit(peek(), 16)) >= 0; at++) {
      value = value << 4 | digit;
    }
    return at == from || at - from > Long.BYTES * 2 ? NO_NUMBER : value;
  }

  /** Reads a number such as {@code -12.5}, or returns NaN. */
  double decimal() {
    int from = at;
    boolean negative = skip('-');
    int firstDigit = at;
    if (!skipDigits()) {
      return Double.NaN;
    }
    int point = at;
    if (skip('.') && !skipDigits()) {
      at = point;
    }
    if (at - firstDigit > MAX_EXACT_DIGITS) {
      return at - from > MAX_NUMBER_BYTES ? Double.NaN : Double.parseDouble(text(from, at));
    }
    // Both operands are exact, so the quotient is the nearest double.
    long digits = 0;
    double scale = 1;
    for (int i = firstDigit; i < at; i++) {
      if (i != point) {
        digits = digits * 10 + (bytes[i] - '0');
      }
      if (i > point) {
        scale *= 10;
      }
    }
    return (negative ? -digits : digits) / scale;
  }

  String text(int from, int to) {
    return texts.decode(bytes, from, to);
  }

  boolean matches(int index, Token expected) {
    return end - index >= expected.length() && expected.isAt(bytes, index);
  }

  static boolean isDigit(int character) {
    return character >= '0' && character <= '9';
  }
}
