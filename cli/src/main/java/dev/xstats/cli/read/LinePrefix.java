package dev.xstats.cli.read;

import dev.xstats.cli.model.Position;
import dev.xstats.cli.model.ThreadId;

/**
 * Parses what stands before a trace line's message. One instance serves all lines of a file.
 *
 * <pre>
 * event    0(1f) 0.004639s&gt; [Main.java:20] (P) message     thread and position are optional
 * banner   0&gt; message
 * </pre>
 */
final class LinePrefix {
  enum Kind {
    EVENT,
    BANNER,
    NEITHER
  }

  private static final Token POSITION_END = new Token("] (");

  private final Cursor line;
  private int rank;
  private long threadId;
  private boolean hasPosition;
  private int fileFrom;
  private int fileTo;
  private long sourceLine;
  private char letter;

  LinePrefix(Cursor line) {
    this.line = line;
  }

  /** Leaves the cursor at the message of an event or banner line. */
  Kind parse() {
    long first = line.unsigned();
    if (first < 0 || first > Integer.MAX_VALUE) {
      return Kind.NEITHER;
    }
    rank = (int) first;
    if (line.skip('>')) {
      line.skip(' ');
      return Kind.BANNER;
    }
    return parseThread() && skipTime() && parsePosition() && parseLetter()
        ? Kind.EVENT
        : Kind.NEITHER;
  }

  int rank() {
    return rank;
  }

  ThreadId thread() {
    return new ThreadId(rank, threadId);
  }

  char letter() {
    return letter;
  }

  Position positionOr(Position missing) {
    return hasPosition ? new Position(line.text(fileFrom, fileTo), sourceLine) : missing;
  }

  private boolean parseThread() {
    if (!line.skip('(')) {
      threadId = ThreadId.UNTHREADED;
      return true;
    }
    threadId = line.hex();
    return threadId != Cursor.NO_NUMBER && line.skip(')');
  }

  private boolean skipTime() {
    line.skipSpaces();
    line.skip('-');
    return line.skipDigits()
        && line.skip('.')
        && line.skipDigits()
        && line.skip('s')
        && line.skip('>')
        && line.skip(' ');
  }

  private boolean parsePosition() {
    hasPosition = line.skip('[');
    if (!hasPosition) {
      return true;
    }
    fileFrom = line.at();
    int searchedTo = fileFrom;
    // A file name may hold spaces, colons and brackets, so only ":12] (" ends it.
    while (line.skipPast(POSITION_END)) {
      int resume = line.at();
      int bracket = resume - POSITION_END.length();
      fileTo = line.lastIndexOf(':', searchedTo, bracket);
      if (fileTo >= 0) {
        line.moveTo(fileTo + 1);
        sourceLine = line.signed();
        if (sourceLine != Cursor.NO_NUMBER && line.skip(']') && line.at() == bracket + 1) {
          return line.skip(' ');
        }
      }
      line.moveTo(resume);
      searchedTo = resume;
    }
    return false;
  }

  private boolean parseLetter() {
    if (!line.skip('(')) {
      return false;
    }
    letter = (char) line.peek();
    line.moveTo(line.at() + 1);
    return line.skip(')') && (line.skip(' ') || line.atEnd());
  }
}
