package dev.xstats.cli.read;

import static dev.xstats.cli.model.EventDetails.CONTINUATION;
import static dev.xstats.cli.model.EventDetails.NONE;

import dev.xstats.cli.model.CounterTrack;
import dev.xstats.cli.model.ProjectionsFormat;
import dev.xstats.cli.model.SpanKind;
import dev.xstats.cli.model.SpanName;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Turns the records of one Projections log into events. All that versions add to a record comes
 * after the fields that are used here, so one parser reads them all.
 */
final class LogParser {
  private static final int SERIAL_BITS = 40;
  private static final int CODES = 256;
  private static final int REMEMBERED_LINKS = 1024;

  private static final CounterTrack USER_INTEGERS = new CounterTrack("user value", "");

  /** In a set that XStats wrote, the fields between a record's length and its piece mark. */
  private static final int BEGIN_ENTRY_TAIL = 6;

  private static final int END_ENTRY_TAIL = 4;

  private final StsFile sts;
  private final Broadcasts broadcasts;
  private final TimelineContext context;
  private final ThreadEmitter thread;
  private final LogFields fields;
  private final LogClock clock;
  private final long[] counts = new long[CODES];
  private final Set<Long> lastReceived = new LinkedHashSet<>();
  private final UserSpans userSpans;
  private final SpanName idle;
  private final SpanName pause;
  private final SpanName pack;
  private final SpanName unpack;

  private @Nullable String problem;
  private int code;

  private boolean ended;

  LogParser(
      StsFile sts,
      int pe,
      Cursor line,
      boolean isDelta,
      Broadcasts broadcasts,
      TimelineContext context) {
    this.broadcasts = broadcasts;
    this.sts = sts;
    this.context = context;
    this.thread = sts.newThread(pe);
    this.fields = new LogFields(line);
    this.clock = new LogClock(fields, isDelta);
    this.userSpans = new UserSpans(thread, context.budget);
    idle = context.name(SpanKind.IDLE, "idle");
    pause =
        context.name(
            SpanKind.PAUSE, sts.hasPieces() ? "waiting for the XStats writer" : "log flush");
    pack = context.name(SpanKind.PACK, "pack");
    unpack = context.name(SpanKind.UNPACK, "unpack");
  }

  /** Whether the record that ends a log has come. */
  boolean hasEnded() {
    return ended;
  }

  /** Parses the cursor's line. Returns why it cannot be read, or null if it can. */
  @Nullable String parseLine() {
    if (!fields.start()) {
      return null;
    }
    problem = null;
    code = fields.integer();
    if (fields.isBad()) {
      return "the line does not begin with a record code";
    }
    parseRecord();
    if (fields.isBad()) {
      return problem != null ? problem : "a field of record " + code + " is missing or wrong";
    }
    if (code >= 0 && code < CODES) {
      counts[code]++;
    }
    return null;
  }

  /** Ends the thread, and returns its last time. */
  long finish() {
    long end = thread.last();
    userSpans.close(end);
    SortedMap<Integer, Long> records = new TreeMap<>();
    for (int i = 0; i < CODES; i++) {
      if (counts[i] > 0) {
        records.put(i, counts[i]);
      }
    }
    context.listener.records(thread.thread(), records);
    thread.close(end);
    return end;
  }

  private void parseRecord() {
    switch (code) {
      case ProjectionsFormat.CREATION, ProjectionsFormat.BROADCAST, ProjectionsFormat.MULTICAST ->
          send();
      case ProjectionsFormat.BEGIN_ENTRY -> beginEntry();
      case ProjectionsFormat.END_ENTRY -> endEntry();
      case ProjectionsFormat.BEGIN_IDLE -> begin(idle);
      case ProjectionsFormat.END_IDLE -> end(SpanKind.IDLE);
      case ProjectionsFormat.BEGIN_INTERRUPT -> begin(pause);
      case ProjectionsFormat.END_INTERRUPT -> end(SpanKind.PAUSE);
      case ProjectionsFormat.BEGIN_PACK -> begin(pack);
      case ProjectionsFormat.END_PACK -> end(SpanKind.PACK);
      case ProjectionsFormat.BEGIN_UNPACK -> begin(unpack);
      case ProjectionsFormat.END_UNPACK -> end(SpanKind.UNPACK);
      case ProjectionsFormat.USER_EVENT -> userEvent();
      case ProjectionsFormat.USER_PAIR -> userPair();
      case ProjectionsFormat.BEGIN_USER_SPAN, ProjectionsFormat.END_USER_SPAN -> userSpan();
      case ProjectionsFormat.BEGIN_FUNCTION, ProjectionsFormat.END_FUNCTION -> function();
      case ProjectionsFormat.USER_INTEGER -> valueThenTime(USER_INTEGERS);
      case ProjectionsFormat.MEMORY -> valueThenTime(CounterTrack.HEAP);
      case ProjectionsFormat.NOTE -> note();
      case ProjectionsFormat.NOTE_OVER_SPAN -> noteOverSpan();
      case ProjectionsFormat.STATISTIC -> statistic();
      case ProjectionsFormat.BEGIN_COMPUTATION, ProjectionsFormat.BEGIN_TRACE -> timeAfter(0);
      case ProjectionsFormat.ENQUEUE, ProjectionsFormat.DEQUEUE -> timeAfter(1);
      case ProjectionsFormat.MESSAGE_RECEIVED -> timeAfter(2);
      case ProjectionsFormat.END_TRACE -> pauseTracing();
      case ProjectionsFormat.END_COMPUTATION -> {
        timeAfter(0);
        ended = !fields.isBad();
      }
      default -> {}
    }
  }

  private void send() {
    fields.skip(2);
    long time = time();
    int event = fields.integer();
    int pe = fields.integer();
    long bytes = fields.number();
    if (!fields.isBad()) {
      thread.send(time, link(pe, event), bytes, NONE);
    }
  }

  private void beginEntry() {
    fields.skip(1);
    int id = fields.integer();
    SpanName name = entry(id);
    long time = time();
    int event = fields.integer();
    int sender = fields.integer();
    fields.skip(1);
    long extra = extraAfter(BEGIN_ENTRY_TAIL);
    if (name == null || fields.isBad()) {
      return;
    }
    if (!sts.hasPieces()) {
      thread.endAll(time);
    }
    beginUnlessPiece(time, name, extra);
    if (event >= 0
        && sender >= 0
        && (sts.hasPieces()
            || (!sts.resumesAThread(id)
                && (isNew(link(sender, event)) || broadcasts.mayBeOne(sender, event))))) {
      thread.receive(time, link(sender, event), NONE);
    }
  }

  /** Charm++ may begin several entries for a message that arrived once. */
  private boolean isNew(long link) {
    boolean isNew = lastReceived.add(link);
    if (lastReceived.size() > REMEMBERED_LINKS) {
      lastReceived.remove(lastReceived.iterator().next());
    }
    return isNew;
  }

  private void endEntry() {
    fields.skip(1);
    SpanName name = entry(fields.integer());
    long time = time();
    long extra = extraAfter(END_ENTRY_TAIL);
    if (name != null && !fields.isBad()) {
      endUnlessPiece(time, name.kind(), extra);
    }
  }

  private @Nullable SpanName entry(int id) {
    SpanName name = sts.entry(id);
    if (name != null || fields.isBad()) {
      return name;
    }
    if (!sts.isWhole()) {
      return context.name(SpanKind.CALL, "entry " + id);
    }
    problem = "entry " + id + " is not declared in the .sts file";
    fields.check(false);
    return null;
  }

  private void begin(SpanName name) {
    long time = time();
    long extra = name.kind() == SpanKind.IDLE ? extraAfter(1) : 0;
    // Where spans do not nest, a repeated beginning would never get its end.
    if (!fields.isBad() && (sts.hasPieces() || !thread.isIn(name.kind()))) {
      beginUnlessPiece(time, name, extra);
    }
  }

  private void beginUnlessPiece(long time, SpanName name, long extra) {
    if (extra != ProjectionsFormat.PIECE) {
      thread.begin(time, name, extra == ProjectionsFormat.CONTINUED ? CONTINUATION : NONE);
    }
  }

  private void end(SpanKind kind) {
    long time = time();
    long extra = kind == SpanKind.IDLE ? extraAfter(1) : 0;
    if (!fields.isBad()) {
      endUnlessPiece(time, kind, extra);
    }
  }

  private void endUnlessPiece(long time, SpanKind kind, long extra) {
    if (extra != ProjectionsFormat.PIECE) {
      thread.end(time, kind, extra != ProjectionsFormat.UNFINISHED, NONE);
    }
  }

  /** The field that XStats adds to a record, or 0. */
  private long extraAfter(int skipped) {
    if (!sts.hasPieces()) {
      return 0;
    }
    fields.skip(skipped);
    return fields.hasMore() ? fields.number() : 0;
  }

  /** Ends all open spans where tracing stops, since they will have no record of their end. */
  private void pauseTracing() {
    long time = time();
    if (!fields.isBad()) {
      thread.endAll(thread.reach(time));
    }
  }

  private void userEvent() {
    int id = fields.integer();
    long time = time();
    if (!fields.isBad()) {
      thread.mark(time, sts.event(id).text(), NONE);
    }
  }

  private void userPair() {
    int id = fields.integer();
    long time = time();
    int event = fields.integer();
    if (!fields.isBad()) {
      userSpans.halfOfPair(sts.event(id), id, event, time);
    }
  }

  private void userSpan() {
    int id = fields.integer();
    long time = time();
    fields.skip(2);
    int nestedId = fields.integer();
    if (!fields.isBad()) {
      UserSpans.Key key = new UserSpans.Key(sts.event(id), false, nestedId);
      userSpans.beginOrEnd(key, code == ProjectionsFormat.BEGIN_USER_SPAN, time);
    }
  }

  private void function() {
    long time = time();
    int id = fields.integer();
    if (!fields.isBad()) {
      UserSpans.Key key = new UserSpans.Key(sts.function(id), true, id);
      userSpans.beginOrEnd(key, code == ProjectionsFormat.BEGIN_FUNCTION, time);
    }
  }

  /** Parses a value and then its time, which older writers leave out for a user's integer. */
  private void valueThenTime(CounterTrack track) {
    long value = fields.number();
    boolean isTimed = code == ProjectionsFormat.MEMORY || fields.hasMore();
    long time = isTimed ? time() : clock.latest();
    if (!fields.isBad()) {
      thread.value(time, track, value, NONE);
    }
  }

  private void note() {
    long time = time();
    String text = fields.note();
    if (!fields.isBad()) {
      thread.mark(time, text, NONE);
    }
  }

  /**
   * Parses a note over a span. The text may differ each time, so it becomes a mark, and the span
   * has its event's name.
   */
  private void noteOverSpan() {
    long start = time();
    long end = clock.readAbsolute();
    int id = fields.integer();
    String text = fields.note();
    if (!fields.isBad()) {
      thread.mark(start, text, NONE);
      thread.overlap(start, end, true, sts.event(id), NONE);
    }
  }

  private void statistic() {
    long time = time();
    fields.skip(1);
    Number value = fields.decimal();
    fields.skip(1);
    int id = fields.integer();
    if (!fields.isBad()) {
      thread.value(time, sts.statistic(id), value, NONE);
    }
  }

  private void timeAfter(int skipped) {
    fields.skip(skipped);
    long time = time();
    if (!fields.isBad()) {
      thread.reach(time);
    }
  }

  private long time() {
    return clock.read(code);
  }

  /**
   * Makes a message link, in the layout of XStats' own, from the sending processor and its event
   * number.
   */
  private static long link(int pe, int event) {
    return ((long) pe << SERIAL_BITS) + Integer.toUnsignedLong(event) + 1;
  }
}
