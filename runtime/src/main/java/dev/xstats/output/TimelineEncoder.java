package dev.xstats.output;

import static dev.xstats.output.PerfettoFormat.Event.BEGIN;
import static dev.xstats.output.PerfettoFormat.Event.COUNTER;
import static dev.xstats.output.PerfettoFormat.Event.END;
import static dev.xstats.output.PerfettoFormat.Event.INSTANT;

import dev.xstats.event.EventCursor;
import dev.xstats.event.EventRecords;
import dev.xstats.event.OpenSpans;
import dev.xstats.event.SpanKeys;
import dev.xstats.event.ThreadNames;
import dev.xstats.host.Clock;
import dev.xstats.model.Origin;
import dev.xstats.output.PerfettoPackets.Kind;
import dev.xstats.output.PerfettoPackets.Note;
import dev.xstats.output.ThreadTracks.Track;
import dev.xstats.text.Messages;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Turns events into one timeline file, as {@code FORMATS.md} lays it out. Whatever was dropped
 * before it, the spans on each track nest. One thread at a time uses it.
 */
public final class TimelineEncoder {
  /** Keeps a program that invents names from filling the heap, and a viewer. */
  private static final int MOST_COUNTER_TRACKS = 10_000;

  private static final long NO_TRACK = 0;

  /**
   * What the start of a file says.
   *
   * @param tickNanos 0 if calls read the clock
   * @param keepNanos the length under which spans are left out; 0 if all are kept
   */
  public record Header(
      Origin origin, TimeOrigin start, boolean isRing, long tickNanos, long keepNanos) {}

  private final Header header;
  private final PendingAnnotations annotations = new PendingAnnotations();
  private final PerfettoPackets packets;
  private final long originNanos;
  private final Sequence process;
  private final ThreadTracks tracks;
  private final TimelineNames names = new TimelineNames();
  private final Map<String, Long> counters = new HashMap<>();
  private final char[] text = new char[Messages.LONGEST];

  // Where an event was being appended when an error was thrown, until recover() has mended it.
  private @Nullable Track interruptedTrack;
  private @Nullable Sequence interruptedLane;

  /** Starts a file: its first packets are in {@link #array} at once. */
  public TimelineEncoder(Header header, ThreadNames threads) {
    this.header = header;
    Origin origin = header.origin;
    packets = new PerfettoPackets(origin, header.start.epochNanos());
    originNanos = header.start.nanoTime();
    String program = Messages.truncate(origin.program());
    process =
        packets.process(
            program + " (rank " + origin.rank() + ")",
            "pid " + origin.pid() + " on " + origin.host() + ".");
    tracks =
        new ThreadTracks(
            packets, process, threads, track -> closeUnfinished(track, track.sequence.time));
    appendStart(1);
  }

  private void appendStart(long piece) {
    Origin origin = header.origin;
    packets.openExactly(process, INSTANT, 0);
    packets.plainName(PerfettoFormat.START_NOTE);
    packets.kind(process, Kind.XSTATS);
    packets.note(process, Note.FORMAT, PerfettoFormat.VERSION);
    packets.note(process, Note.RANK, origin.rank());
    packets.note(process, Note.SIZE, origin.size());
    packets.note(process, Note.PID, origin.pid());
    packets.note(process, Note.HOST, origin.host());
    packets.note(process, Note.PROGRAM, Messages.truncate(origin.program()));
    packets.note(process, Note.LIBRARY, origin.library());
    packets.note(process, Note.MODE, header.isRing ? "ring" : "stream");
    noteIfAny(Note.TICK, header.tickNanos);
    noteIfAny(Note.THRESHOLD, header.keepNanos);
    noteIfAny(Note.PIECE, piece > 1 ? piece : 0);
    noteIfAny(Note.TAKEN, header.isRing ? Clock.nanos() - originNanos : 0);
    packets.close();
  }

  private void noteIfAny(Note name, long value) {
    if (value > 0) {
      packets.note(process, name, value);
    }
  }

  /**
   * Starts a piece that opens alone, and forgets the bytes that wait. The spans that are open begin
   * again, at their own times. If this throws, it can be called again.
   */
  void startPiece(long piece) {
    packets.startAfresh();
    counters.clear();
    appendStart(piece);
    appendOverwritten(Clock.nanos());
    for (Track track : tracks.all()) {
      for (int i = 0; i < track.open.size(); i++) {
        packets.openExactly(track.sequence, BEGIN, track.open.nanos(i));
        describeSpan(track, i);
        packets.note(track.sequence, Note.CARRIED, 1);
        packets.close();
      }
    }
  }

  /** The whole packets since the last {@link #clear}, in the first {@link #length} bytes. */
  public byte[] array() {
    return packets.out.array();
  }

  /** The number of bytes in {@link #array} that wait to be written. */
  public int length() {
    return packets.out.length();
  }

  /** Forgets the bytes in {@link #array}, which have been written. */
  public void clear() {
    packets.out.clear();
  }

  /** Appends an event; false if it is an end whose begin never came, and was left out. */
  public boolean append(EventCursor event) {
    long time = event.nanos() - originNanos;
    int kind = event.kind();
    if (kind == EventRecords.TIME) {
      appendTimer(event, time);
      return true;
    }
    if (kind > EventRecords.END || (kind == EventRecords.PAUSE && header.keepNanos > 0)) {
      appendOffTrack(event, time);
      return true;
    }
    Track track =
        tracks.of(event.thread(), kind == EventRecords.PAUSE ? time - event.value() : time);
    try {
      return appendToTrack(event, track, time);
    } catch (RuntimeException | Error e) {
      interruptedTrack = track;
      throw e;
    }
  }

  private boolean appendToTrack(EventCursor event, Track track, long time) {
    int kind = event.kind();
    boolean kept = true;
    if (kind == EventRecords.BEGIN) {
      appendBegin(event, track, time);
    } else if (kind == EventRecords.END && track.open.popIf(event.value())) {
      appendOwnEnd(event, track, time);
    } else if (kind == EventRecords.END) {
      kept = endSpans(track, event.value(), time, event);
    } else {
      appendOther(event, track, time);
    }
    tracks.release(track);
    return kept;
  }

  /**
   * Makes the encoder usable again after one of its methods has thrown, as on a full heap. The
   * event that it was appending is lost. If this throws too, it can be called again.
   */
  void recover() {
    packets.discardUnfinished();
    if (interruptedLane != null) {
      endSpansDeeperThan(0, interruptedLane, interruptedLane.time);
      interruptedLane = null;
    }
    Track track = interruptedTrack;
    if (track != null) {
      // The thread's open spans must be those that the file has begun.
      while (track.open.size() > track.sequence.depth) {
        track.open.popIf(track.open.key(track.open.size() - 1));
      }
      endSpansDeeperThan(track.open.size(), track.sequence, track.sequence.time);
      interruptedTrack = null;
    }
  }

  // Spans.

  private void appendBegin(EventCursor event, Track track, long time) {
    long key = event.value();
    if (track.open.firstEndedBy(key) < track.open.size()) {
      endSpans(track, key, time, null);
    }
    int family = SpanKeys.family(key);
    int name =
        switch (family) {
          case SpanKeys.CALL -> names.ofRegion(event);
          case SpanKeys.TASK -> names.ofTask(event);
          default -> TimelineNames.IDLE;
        };
    int index = track.open.size();
    Sequence on = track.sequence;
    // The begin of a slow span comes with its end, after the instants inside it.
    long start = Math.max(time, header.keepNanos > 0 ? track.spanTime : on.time);
    long cpuNanos = event.cpuNanos();
    track.open.push(key, (long) name << Character.SIZE | event.category(), start, cpuNanos);
    track.spanTime = start;
    boolean isRepeatable = start >= on.time && cpuNanos < 0 && !track.namesItsThreadAt(index);
    if (!isRepeatable || !packets.repeat(on, start, event.subject(), family)) {
      packets.openExactly(on, BEGIN, start);
      describeSpan(track, index);
      packets.cpu(cpuNanos);
      if (isRepeatable) {
        packets.closeRepeatable(on, event.subject(), family);
      } else {
        packets.close();
      }
    }
  }

  private void describeSpan(Track track, int index) {
    Sequence on = track.sequence;
    long subject = track.open.subject(index);
    name(on, (int) (subject >>> Character.SIZE));
    int family = SpanKeys.family(track.open.key(index));
    if (family == SpanKeys.CALL) {
      packets.letter(on, (char) subject);
    } else {
      packets.kind(on, family == SpanKeys.TASK ? Kind.TASK : Kind.IDLE);
    }
    if (track.namesItsThreadAt(index)) {
      packets.note(on, Note.THREAD, track.thread);
    }
  }

  /**
   * Ends the spans that a begin or an end with this key shows to be over, and splits those of other
   * families that began inside them.
   *
   * @param end null for a begin
   * @return whether it is an end, and its own span was among them
   */
  private boolean endSpans(Track track, long key, long time, @Nullable EventCursor end) {
    OpenSpans open = track.open;
    int first = open.firstEndedBy(key);
    if (first == open.size()) {
      return false;
    }
    boolean found = end != null && open.key(first) == key;
    // Where an end was lost, the last that is known of its span is the thread's last event.
    long at = found ? time : track.sequence.time;
    int family = SpanKeys.family(key);
    for (int i = open.size() - 1; i >= first; i--) {
      if (end != null && found && i == first) {
        appendOwnEnd(end, track, at);
      } else {
        appendEnd(track.sequence, at, SpanKeys.family(open.key(i)) == family);
      }
    }
    track.spanTime = track.sequence.time;
    open.removeFrom(first, family);
    for (int i = first; i < open.size(); i++) {
      packets.open(track.sequence, BEGIN, at);
      describeSpan(track, i);
      packets.note(track.sequence, Note.CONTINUED, 1);
      packets.close();
    }
    return found;
  }

  private void appendOwnEnd(EventCursor end, Track track, long time) {
    Map<String, Object> values = annotations.take(end);
    if (values.isEmpty() && end.cpuNanos() < 0) {
      packets.end(track.sequence, time);
    } else {
      packets.open(track.sequence, END, time);
      values.forEach(packets::note);
      packets.cpu(end.cpuNanos());
      packets.close();
    }
    track.spanTime = track.sequence.time;
  }

  private void appendEnd(Sequence on, long time, boolean isUnfinished) {
    if (isUnfinished) {
      packets.open(on, END, time);
      packets.note(on, Note.UNFINISHED, 1);
      packets.close();
    } else {
      packets.end(on, time);
    }
  }

  private void closeUnfinished(Track track, long time) {
    endSpansDeeperThan(0, track.sequence, time);
  }

  private void endSpansDeeperThan(int depth, Sequence on, long time) {
    while (on.depth > depth) {
      appendEnd(on, time, true);
    }
  }

  private void appendTimer(EventCursor event, long time) {
    long end = Math.max(time, 0);
    long start = end - event.value();
    Lanes lanes = tracks.timersOf(event.thread());
    Sequence lane = lanes.take(start);
    boolean isRepeatable = start >= 0 && !event.hasInstance();
    try {
      if (!isRepeatable || !packets.repeat(lane, start, event.subject(), event.position())) {
        beginTimer(event, lane, start, isRepeatable);
      }
      packets.end(lane, end);
    } catch (RuntimeException | Error e) {
      interruptedLane = lane;
      throw e;
    }
    lanes.giveBack(lane);
  }

  private void beginTimer(EventCursor event, Sequence lane, long start, boolean isRepeatable) {
    packets.openExactly(lane, BEGIN, start);
    describeRow(event, lane, Kind.TIMER);
    if (isRepeatable) {
      packets.closeRepeatable(lane, event.subject(), event.position());
    } else {
      packets.close();
    }
  }

  // Events that are not on their thread's track.

  private void appendOffTrack(EventCursor event, long time) {
    switch (event.kind()) {
      case EventRecords.STACK -> {
        Map<String, Object> values = annotations.take(event);
        openNotice(PerfettoFormat.STACK_NOTE, time);
        values.forEach(packets::note);
        packets.close();
      }
      case EventRecords.JVM_PAUSE ->
          appendOnLane(
              tracks.jvmPauses,
              String.valueOf(event.instance()),
              Kind.JVM,
              time - event.value(),
              time);
      case EventRecords.PAUSE -> {
        // On the stack, it would come before the begins of the slow spans around it.
        if (event.value() >= header.keepNanos) {
          appendOnLane(
              tracks.timersOf(event.thread()),
              names.text(TimelineNames.PAUSE),
              Kind.PAUSE,
              time - event.value(),
              time);
        }
      }
      default -> annotations.add(event);
    }
  }

  private void appendOnLane(Lanes lanes, String name, Kind kind, long start, long end) {
    Sequence lane = lanes.take(Math.max(start, 0));
    interruptedLane = lane;
    packets.open(lane, BEGIN, start);
    packets.plainName(name);
    packets.kind(lane, kind);
    packets.close();
    packets.end(lane, end);
    interruptedLane = null;
    lanes.giveBack(lane);
  }

  // Instants and values.

  private void appendOther(EventCursor event, Track track, long time) {
    switch (event.kind()) {
      case EventRecords.PAUSE -> appendPause(track, time - event.value(), time);
      case EventRecords.VALUE -> appendRowValue(event, track, time);
      case EventRecords.NAMED_LONG, EventRecords.NAMED_DOUBLE ->
          appendValue(event, track, time, String.valueOf(event.instance()), "");
      case EventRecords.MEMORY -> appendMemory(event, track.sequence, time);
      default -> appendInstant(event, track, time);
    }
  }

  private void appendPause(Track track, long start, long end) {
    openOnThread(track, BEGIN, start);
    name(track.sequence, TimelineNames.PAUSE);
    packets.kind(track.sequence, Kind.PAUSE);
    packets.close();
    appendEnd(track.sequence, end, false);
  }

  private void openOnThread(Track track, int type, long time) {
    packets.open(track.sequence, type, time);
    if (track.namesItsThreadAt(track.open.size())) {
      packets.note(track.sequence, Note.THREAD, track.thread);
    }
  }

  private void appendInstant(EventCursor event, Track track, long time) {
    Sequence on = track.sequence;
    openOnThread(track, INSTANT, time);
    switch (event.kind()) {
      case EventRecords.COUNT -> {
        describeRow(event, on, Kind.COUNT);
        if (event.value() != 1) {
          packets.note(on, Note.AMOUNT, event.value());
        }
      }
      case EventRecords.SEND -> {
        describeLink(event, on, TimelineNames.SEND, Kind.SEND);
        packets.note(on, Note.BYTES, event.value());
      }
      case EventRecords.RECEIVE -> describeLink(event, on, TimelineNames.RECEIVE, Kind.RECEIVE);
      default -> {
        packets.plainName(new String(text, 0, event.copyText(text)));
        describe(event, on, event.kind() == EventRecords.MARK ? Kind.MARK : Kind.MESSAGE);
      }
    }
    packets.close();
  }

  private void appendRowValue(EventCursor event, Track track, long time) {
    String instance = event.instance();
    String name =
        instance == null
            ? names.text(names.ofRow(event))
            : TimelineNames.rowName(event.row(), instance);
    appendValue(
        event,
        track,
        time,
        name,
        counters.containsKey(name) ? "" : event.row().row().options().unit());
  }

  private void appendValue(EventCursor event, Track track, long time, String name, String unit) {
    Sequence on = track.sequence;
    boolean isDouble = event.kind() == EventRecords.NAMED_DOUBLE;
    boolean hasRoom = counters.size() < MOST_COUNTER_TRACKS;
    long counter = hasRoom ? counter(name, unit) : counters.getOrDefault(name, NO_TRACK);
    if (counter != NO_TRACK) {
      packets.open(on, COUNTER, time);
      packets.point(counter, event.value(), isDouble);
    } else {
      openOnThread(track, INSTANT, time);
      packets.plainName(name);
      if (isDouble) {
        packets.note(on, Note.VALUE, Double.longBitsToDouble(event.value()));
      } else {
        packets.note(on, Note.VALUE, event.value());
      }
    }
    describe(event, on, Kind.VALUE);
    if (event.hasPeer()) {
      packets.note(on, Note.PEER, event.peer());
    }
    packets.close();
  }

  private void appendMemory(EventCursor event, Sequence on, long time) {
    long counter = counter("heap used", "bytes");
    packets.open(on, COUNTER, time);
    packets.point(counter, event.value(), false);
    packets.kind(on, Kind.MEMORY);
    packets.close();
  }

  private long counter(String name, String unit) {
    Long uuid = counters.get(name);
    if (uuid == null) {
      uuid = packets.counter(name, unit, process);
      counters.put(name, uuid);
    }
    return uuid;
  }

  private void name(Sequence on, int iid) {
    packets.name(on, iid, names.text(iid));
  }

  private void describeRow(EventCursor event, Sequence on, Kind kind) {
    name(on, names.ofRow(event));
    describe(event, on, kind);
    String instance = event.instance();
    if (instance != null) {
      packets.note(on, Note.INSTANCE, instance);
    }
  }

  private void describeLink(EventCursor event, Sequence on, int name, Kind kind) {
    name(on, name);
    describe(event, on, kind);
    packets.flow(event.number());
  }

  private void describe(EventCursor event, Sequence on, Kind kind) {
    packets.letter(on, event.category());
    packets.kind(on, kind);
    int location = names.ofLocation(event);
    if (location != 0 && !packets.location(on, location)) {
      packets.defineLocation(on, location, event.file(), event.line());
    }
  }

  // The file as a whole.

  private void openNotice(String name, long time) {
    packets.open(process, INSTANT, time);
    packets.plainName(name);
    packets.kind(process, Kind.XSTATS);
  }

  /** Appends a note of how many events have been dropped by a reading of the clock. */
  public void appendDropped(long total, long nanoTime) {
    openNotice(PerfettoFormat.DROPPED_NOTE, nanoTime - originNanos);
    packets.note(process, Note.DROPPED, total);
    packets.close();
  }

  /** Appends a note of the clock's reading after which a ring has overwritten nothing. */
  public void appendOverwritten(long nanoTime) {
    openNotice(PerfettoFormat.OVERWRITTEN_NOTE, nanoTime - originNanos);
    packets.close();
  }

  /** Lets go of threads that have ended. Call it between batches, and only for a stream. */
  public void forgetEndedThreads() {
    tracks.forgetEnded();
  }

  /** Ends the spans that are open, and the file. */
  public void finish(long dropped, long overwritten, long nanoTime) {
    long now = nanoTime - originNanos;
    for (Track track : tracks.all()) {
      closeUnfinished(track, tracks.mayBeRunning(track) ? now : track.sequence.time);
    }
    openNotice(PerfettoFormat.END_NOTE, now);
    packets.note(process, Note.DROPPED, dropped);
    packets.note(process, Note.OVERWRITTEN, overwritten);
    packets.close();
  }
}
