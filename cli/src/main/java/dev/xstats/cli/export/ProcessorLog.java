package dev.xstats.cli.export;

import static dev.xstats.cli.export.LogRecords.line;
import static dev.xstats.cli.model.ProjectionsFormat.PIECE;

import dev.xstats.cli.model.EventDetails;
import dev.xstats.cli.model.ProjectionsFormat;
import dev.xstats.cli.model.SpanKind;
import dev.xstats.cli.model.SpanName;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Flattens one thread's stack into a Projections log, where only the innermost entry or idle time
 * has a bar. Times are microseconds.
 */
final class ProcessorLog {
  static final int MESSAGE_TYPE = 4;

  /** The entry that holds the receives that are in no other entry. */
  static final SpanName RECEIVE = new SpanName(SpanKind.CALL, "XStats::receive");

  private static final int WHOLE = 0;
  private static final int IDLE = -1;
  private static final int NO_EVENT = -1;

  /** The message that begins an entry. */
  record Cause(int event, int pe, int bytes) {}

  /** A bar whose record is held back, since a receive or its end may come in the same instant. */
  private record Opening(int entry, long time, long cpu, int extra) {}

  private final int pe;
  private final LogRecords records;
  private final StsWriter names;
  private final Cause noCause;
  private final List<SpanKind> stack = new ArrayList<>(0);
  private final List<Integer> bars = new ArrayList<>(0);
  private @Nullable Opening opening;
  private Cause cause;
  private long now;

  /** The thread's CPU time, as last known. */
  private long cpu;

  ProcessorLog(int pe, LogRecords records, StsWriter names) {
    this.pe = pe;
    this.records = records;
    this.names = names;
    this.noCause = new Cause(NO_EVENT, pe, 0);
    this.cause = noCause;
  }

  int pe() {
    return pe;
  }

  /** Whether spans of this kind are entries. */
  static boolean isEntry(SpanKind kind) {
    return kind != SpanKind.IDLE && overlayCode(kind) == 0;
  }

  void begin(long time, SpanName name, EventDetails details) {
    advance(time, details);
    stack.add(name.kind());
    int overlay = overlayCode(name.kind());
    if (overlay != 0) {
      addOverlay(overlay);
      return;
    }
    closeBar(PIECE);
    bars.add(name.kind() == SpanKind.IDLE ? IDLE : names.entry(name));
    openBar(details.continued() ? ProjectionsFormat.CONTINUED : WHOLE);
  }

  void end(long time, boolean finished, EventDetails details) {
    advance(time, details);
    int overlay = overlayCode(stack.remove(stack.size() - 1));
    if (overlay != 0) {
      addOverlay(overlay + 1);
      return;
    }
    closeBar(finished ? WHOLE : ProjectionsFormat.UNFINISHED);
    bars.remove(bars.size() - 1);
    openBar(PIECE);
  }

  /**
   * Adds a receive. Only the beginning of an entry can be the end of an arrow, so the current bar
   * is split here.
   */
  void receive(long time, Cause message) {
    now = Math.max(now, time);
    if (bars.isEmpty() || top() == IDLE) {
      closeBar(PIECE);
      bars.add(names.entry(RECEIVE));
      openBar(PIECE);
      flush(message);
      closeBar(PIECE);
      bars.remove(bars.size() - 1);
      openBar(PIECE);
      return;
    }
    if (opening == null || opening.time() != now) {
      closeBar(PIECE);
      openBar(PIECE);
    }
    flush(message);
  }

  /** Adds records that do not change the stack. */
  void add(long time, int count, String lines) {
    flush(noCause);
    records.add(pe, time, count, lines);
  }

  private void advance(long time, EventDetails details) {
    now = Math.max(now, time);
    cpu = Math.max(cpu, details.cpuNanos() / 1000);
  }

  private void addOverlay(int code) {
    boolean hasEvent = code <= ProjectionsFormat.END_INTERRUPT;
    add(now, 1, hasEvent ? line(code, now, 0, pe) : line(code, now, pe));
  }

  private void openBar(int extra) {
    if (!bars.isEmpty()) {
      opening = new Opening(top(), now, cpu, extra);
    }
  }

  private void closeBar(int extra) {
    if (bars.isEmpty()) {
      return;
    }
    if (opening != null && opening.time() == now && opening.extra() == PIECE && extra == PIECE) {
      opening = null;
      return;
    }
    flush(noCause);
    String end =
        top() == IDLE
            ? line(ProjectionsFormat.END_IDLE, now, pe)
            : line(
                ProjectionsFormat.END_ENTRY,
                MESSAGE_TYPE,
                top(),
                now,
                cause.event(),
                cause.pe(),
                cause.bytes(),
                cpu);
    records.add(pe, now, 1, withExtra(end, extra));
  }

  private void flush(Cause message) {
    if (opening == null) {
      return;
    }
    cause = message;
    long time = opening.time();
    // After the length: the receive time, four ids and the processor time.
    String begin =
        opening.entry() == IDLE
            ? line(ProjectionsFormat.BEGIN_IDLE, time, pe)
            : line(
                ProjectionsFormat.BEGIN_ENTRY,
                MESSAGE_TYPE,
                opening.entry(),
                time,
                cause.event(),
                cause.pe(),
                cause.bytes(),
                0,
                0,
                0,
                0,
                0,
                opening.cpu());
    records.add(pe, time, 1, withExtra(begin, opening.extra()));
    opening = null;
  }

  private int top() {
    return bars.get(bars.size() - 1);
  }

  private static String withExtra(String line, int extra) {
    return extra == WHOLE ? line : line.substring(0, line.length() - 1) + ' ' + extra + '\n';
  }

  /** For a kind that is drawn over the bar, the code of its beginning; its end has the next. */
  private static int overlayCode(SpanKind kind) {
    return switch (kind) {
      case PAUSE -> ProjectionsFormat.BEGIN_INTERRUPT;
      case PACK -> ProjectionsFormat.BEGIN_PACK;
      case UNPACK -> ProjectionsFormat.BEGIN_UNPACK;
      default -> 0;
    };
  }
}
