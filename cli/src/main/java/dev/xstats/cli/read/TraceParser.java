package dev.xstats.cli.read;

import dev.xstats.cli.model.Dialect;
import dev.xstats.cli.model.Identity;
import dev.xstats.cli.model.Position;
import dev.xstats.cli.model.TraceListener;
import dev.xstats.output.Banner;
import dev.xstats.output.TraceText;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Tells a listener what the lines of one trace file mean. */
final class TraceParser {
  private static final Token GASNET_MASK = new Token("GASNET_TRACEMASK:");
  private static final Token XSTATS_MASK = new Token("XSTATS_TRACEMASK:");
  private static final Token THRESHOLD = new Token("XSTATS_SLOWERTHAN:");
  private static final Token ROW_IS = new Token(TraceText.ROW_IS);
  private static final Token PIECE = new Token(Banner.PIECE);
  private static final Token DROPPED_BEFORE = new Token("XStats trace: ");
  private static final Token DROPPED_AFTER = new Token(" dropped");
  private static final Token ENTER_REGION = new Token("GASNET_TRACE_ENTERREGION");
  private static final Token LEAVE_REGION = new Token("GASNET_TRACE_LEAVEREGION");

  private final Cursor line;
  private final LinePrefix prefix;
  private final EventMessage message;
  private final TraceListener listener;
  private Dialect dialect = Dialect.GASNET;
  private boolean sawMask;
  private boolean sawIdentity;
  private boolean positionsOff;
  private long droppedEvents;
  private boolean sawRow;
  private boolean hasThreshold;
  private long piece = 1;
  private int rank;

  TraceParser(Cursor line, TraceListener listener) {
    this.line = line;
    this.prefix = new LinePrefix(line);
    this.message = new EventMessage(line);
    this.listener = listener;
  }

  /** Whether the line is one that only a trace has; a statistics file shares the other shapes. */
  static boolean provesTrace(Cursor line) {
    LinePrefix prefix = new LinePrefix(line);
    return switch (prefix.parse()) {
      case BANNER -> line.skip(GASNET_MASK) || line.skip(XSTATS_MASK);
      case EVENT ->
          IdentityMessage.skipMarker(line)
              || (prefix.letter() != 'U' && new EventMessage(line).parseRow());
      case NEITHER -> false;
    };
  }

  /** Parses the cursor's line. Returns why it cannot be read, or null if it can. */
  @Nullable String parseLine() {
    int first = line.peek();
    if (line.atEnd() || first == ' ') {
      return null;
    }
    return switch (prefix.parse()) {
      case EVENT -> parseEvent();
      case BANNER -> {
        parseBanner();
        yield null;
      }
      // GASNet's continuation lines may begin with anything.
      case NEITHER ->
          dialect == Dialect.GASNET && !Cursor.isDigit(first) ? null : "not a trace line";
    };
  }

  boolean isTrace() {
    return sawMask || sawIdentity || sawRow;
  }

  boolean hasThreshold() {
    return hasThreshold;
  }

  void endFile() {
    if (dialect == Dialect.XSTATS) {
      listener.endFile(rank, piece);
    }
  }

  boolean lacksIdentity() {
    return dialect == Dialect.GASNET && !sawIdentity;
  }

  boolean positionsOff() {
    return positionsOff;
  }

  long droppedEvents() {
    return droppedEvents;
  }

  private void parseBanner() {
    if (line.skip(XSTATS_MASK)) {
      startRank(Dialect.XSTATS);
    } else if (line.skip(GASNET_MASK)) {
      startRank(Dialect.GASNET);
    } else if (line.skip(ROW_IS)) {
      String[] names = line.text(line.at(), line.end()).strip().split(TraceText.OF_TABLE, 2);
      if (names.length == 2) {
        listener.rowOf(prefix.rank(), names[0], names[1]);
      }
    } else if (line.skip(THRESHOLD)) {
      hasThreshold = true;
    } else if (line.skip(PIECE)) {
      piece = Math.max(line.unsigned(), 1);
    } else if (line.skip(DROPPED_BEFORE)) {
      long count = line.unsigned();
      if (count > 0 && line.skipPast(DROPPED_AFTER)) {
        droppedEvents += count;
      }
    }
  }

  private void startRank(Dialect writer) {
    dialect = writer;
    sawMask = true;
    rank = prefix.rank();
    // A scope's name, as in "GP;Net=GP", is not letters.
    positionsOff |=
        Arrays.stream(line.text(line.at(), line.end()).split(";", -1))
            .noneMatch(scope -> scope.indexOf('N', scope.indexOf('=')) >= 0);
    listener.rankStarted(writer, prefix.rank());
  }

  private @Nullable String parseEvent() {
    int start = line.at();
    if (IdentityMessage.skipMarker(line)) {
      return parseIdentity();
    }
    // A marker alone has the shape of a counter, so this comes before the rows.
    if (line.matches(start, ENTER_REGION) || line.matches(start, LEAVE_REGION)) {
      parseRegion();
      return null;
    }
    if (message.parseRow()) {
      sawRow |= prefix.letter() != 'U';
      emitEvent();
      return null;
    }
    line.moveTo(start);
    if (parseRegion() || !message.isTrafficText(prefix.letter())) {
      return null;
    }
    if (!message.parseTrafficText()) {
      return "a get, put or barrier with no readable value";
    }
    emitEvent();
    return null;
  }

  private boolean parseRegion() {
    boolean left = line.skipPast(LEAVE_REGION);
    if (!left && !line.skipPast(ENTER_REGION)) {
      return false;
    }
    listener.region(dialect, prefix.thread(), !left);
    return true;
  }

  private @Nullable String parseIdentity() {
    Identity identity = IdentityMessage.parse(line, dialect, prefix.thread());
    if (identity == null) {
      return "an incomplete identity line";
    }
    dialect = identity.dialect();
    sawIdentity = true;
    rank = prefix.rank();
    listener.identity(identity);
    return null;
  }

  private void emitEvent() {
    Position position = prefix.positionOr(sawIdentity ? Position.UNKNOWN : Position.STARTUP);
    listener.event(message.toEvent(dialect, prefix.thread(), position, prefix.letter()));
  }
}
