package dev.xstats.cli.read;

import dev.xstats.cli.model.Dialect;
import dev.xstats.cli.model.Position;
import dev.xstats.cli.model.ThreadId;
import dev.xstats.cli.model.TraceEvent;

/**
 * Finds the name, value and peer in an event's message. One instance serves all lines of a file.
 */
final class EventMessage {
  private static final Token EQUALS = new Token(" = ");
  private static final Token MICROSECONDS = new Token("us");
  private static final Token NODE_SUFFIX = new Token(",  node = ");
  private static final Token PEER_SUFFIX = new Token(",  peer = ");
  private static final Token TARGET = new Token("  {");
  private static final Token NODE = new Token("node = ");
  private static final Token PEER = new Token("peer = ");
  private static final Token GET = new Token("GET");
  private static final Token PUT = new Token("PUT");
  private static final Token BARRIER = new Token("BARRIER");
  private static final int SUFFIX_BYTES_BEFORE_EQUALS = ",  node".length();

  private final Cursor line;
  private int nameFrom;
  private int nameTo;
  private TraceEvent.Shape shape = TraceEvent.Shape.BARE;
  private double value;
  private long peer;

  EventMessage(Cursor line) {
    this.line = line;
  }

  /**
   * Parses {@code NAME} or {@code NAME: description = value}, with or without a label, an instance
   * or a peer.
   */
  boolean parseRow() {
    nameFrom = line.at();
    if (!line.skipIdentifier()) {
      return false;
    }
    nameTo = line.at();
    boolean described = line.skip(':');
    if (!described && !line.atEnd() && line.peek() != ',' && line.peek() != ' ') {
      return false;
    }
    int end = withoutTarget(parsePeerSuffix());
    if (described) {
      return parseValueBefore(end);
    }
    shape = TraceEvent.Shape.BARE;
    value = 1;
    return end == nameTo;
  }

  /** Whether gasnet_trace would count the message. If so, the cursor is after its first colon. */
  boolean isTrafficText(char letter) {
    nameFrom = line.at();
    boolean traffic =
        "HPGB".indexOf(letter) >= 0
            && (line.skip(GET) || line.skip(PUT) || line.skip(BARRIER))
            && line.seek(':');
    nameTo = line.at();
    return traffic && line.skip(':');
  }

  /** Takes the first number as the value of a message that passed {@link #isTrafficText}. */
  boolean parseTrafficText() {
    shape = TraceEvent.Shape.TEXT;
    value = line.seekDigit() ? line.decimal() : Double.NaN;
    line.moveTo(nameTo);
    peer = line.skipPast(NODE) || line.skipPast(PEER) ? parsePeer() : TraceEvent.NO_PEER;
    return !Double.isNaN(value);
  }

  TraceEvent toEvent(Dialect dialect, ThreadId thread, Position position, char letter) {
    return new TraceEvent(
        dialect, thread, position, letter, line.text(nameFrom, nameTo), shape, value, peer);
  }

  /** Returns where the suffix begins, or the end of the line if there is none. */
  private int parsePeerSuffix() {
    int from = line.lastIndexOf('=', nameTo, line.end()) - 1 - SUFFIX_BYTES_BEFORE_EQUALS;
    if (from >= nameTo) {
      line.moveTo(from);
      if (line.skip(NODE_SUFFIX) || line.skip(PEER_SUFFIX)) {
        peer = parsePeer();
        if (peer != TraceEvent.NO_PEER && line.atEnd()) {
          return from;
        }
      }
    }
    peer = TraceEvent.NO_PEER;
    return line.end();
  }

  /** Where the text up to {@code end} ends without the label and instance that are in braces. */
  private int withoutTarget(int end) {
    if (line.lastIndexOf('}', end - 1, end) < 0) {
      return end;
    }
    int from = line.lastIndexOf('{', nameTo, end) - 2;
    return from >= nameTo && line.matches(from, TARGET) ? from : end;
  }

  /** Reads {@code 3}, or {@code TM0:3} with its team. */
  private long parsePeer() {
    if (line.skipIdentifier() && !line.skip(':')) {
      return TraceEvent.NO_PEER;
    }
    long rank = line.signed();
    return rank == Cursor.NO_NUMBER ? TraceEvent.NO_PEER : rank;
  }

  private boolean parseValueBefore(int end) {
    int equals = line.lastIndexOf('=', nameTo, end);
    if (equals < 0) {
      return false;
    }
    line.moveTo(equals - 1);
    if (!line.skip(EQUALS)) {
      return false;
    }
    line.skipSpaces();
    value = line.decimal();
    shape = line.skip(MICROSECONDS) ? TraceEvent.Shape.TIME : TraceEvent.Shape.NUMBER;
    return !Double.isNaN(value) && line.at() == end;
  }
}
