package dev.xstats.cli.read;

/** Takes the fields of a Projections record from the left, and remembers whether one was bad. */
final class LogFields {
  private final Cursor line;
  private boolean bad;

  LogFields(Cursor line) {
    this.line = line;
  }

  /** Starts on the cursor's new line, and says whether it has any field. */
  boolean start() {
    bad = false;
    return hasMore();
  }

  /** Whether a field of this line was missing or no fitting number. It was then taken as 0. */
  boolean isBad() {
    return bad;
  }

  boolean hasMore() {
    while (isSeparator(line.peek())) {
      line.moveTo(line.at() + 1);
    }
    return !line.atEnd();
  }

  long number() {
    hasMore();
    long value = line.signed();
    return check(value != Cursor.NO_NUMBER && atFieldEnd()) ? value : 0;
  }

  int integer() {
    long value = number();
    return check(value == (int) value) ? (int) value : 0;
  }

  /** A {@code Long} if the field is a whole number, else a {@code Double}. */
  Number decimal() {
    hasMore();
    int from = line.at();
    long whole = line.signed();
    if (whole != Cursor.NO_NUMBER && atFieldEnd()) {
      return whole;
    }
    line.moveTo(from);
    skip(1);
    try {
      return Double.parseDouble(line.text(from, line.at()));
    } catch (NumberFormatException e) {
      bad = true;
      return 0L;
    }
  }

  void skip(int fields) {
    for (int i = 0; i < fields; i++) {
      check(hasMore());
      while (!atFieldEnd()) {
        line.moveTo(line.at() + 1);
      }
    }
  }

  /** A length, and then that many bytes of text, or as many as the line has. */
  String note() {
    int length = integer();
    int from = Math.min(line.at() + 1, line.end());
    return check(length >= 0) ? line.text(from, from + Math.min(length, line.end() - from)) : "";
  }

  /** Marks the line as bad unless the condition holds, and returns the condition. */
  boolean check(boolean condition) {
    bad |= !condition;
    return condition;
  }

  private boolean atFieldEnd() {
    return line.atEnd() || isSeparator(line.peek());
  }

  private static boolean isSeparator(int character) {
    return character == ' ' || character == '\t';
  }
}
