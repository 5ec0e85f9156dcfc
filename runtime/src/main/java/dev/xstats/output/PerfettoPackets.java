package dev.xstats.output;

import dev.xstats.model.Origin;
import java.util.Locale;

/**
 * Writes Perfetto's packets: it knows the field numbers, the interning and the clocks. An event is
 * a call of {@link #open}, then of those that add to it, then of {@link #close}.
 */
final class PerfettoPackets {
  // TrackEvent.Type
  static final int BEGIN = 1;
  static final int END = 2;
  static final int INSTANT = 3;
  static final int COUNTER = 4;

  /** The categories that follow an event's letter. */
  enum Kind {
    TIMER,
    TASK,
    IDLE,
    PAUSE,
    MARK,
    MESSAGE,
    COUNT,
    SEND,
    RECEIVE,
    VALUE,
    MEMORY,
    XSTATS
  }

  /** The names of annotations. */
  enum Note {
    THREAD,
    INSTANCE,
    AMOUNT,
    BYTES,
    PEER,
    VALUE,
    UNFINISHED,
    CONTINUED,
    FORMAT,
    RANK,
    SIZE,
    PID,
    HOST,
    PROGRAM,
    MODE,
    DROPPED,
    OVERWRITTEN
  }

  private static final int TRACE_PACKET = 1;

  private static final int PACKET_CLOCK_SNAPSHOT = 6;
  private static final int PACKET_TIMESTAMP = 8;
  private static final int PACKET_SEQUENCE_ID = 10;
  private static final int PACKET_TRACK_EVENT = 11;
  private static final int PACKET_INTERNED_DATA = 12;
  private static final int PACKET_SEQUENCE_FLAGS = 13;
  private static final int PACKET_CLOCK_ID = 58;
  private static final int PACKET_DEFAULTS = 59;
  private static final int PACKET_TRACK_DESCRIPTOR = 60;
  private static final int PACKET_IS_FIRST = 87;
  private static final int STATE_CLEARED = 1;
  private static final int NEEDS_STATE = 2;

  private static final int DEFAULTS_TRACK_EVENT = 11;
  private static final int DEFAULTS_CLOCK_ID = 58;

  private static final int SNAPSHOT_CLOCK = 1;
  private static final int SNAPSHOT_PRIMARY = 2;
  private static final int CLOCK_ID = 1;
  private static final int CLOCK_TIMESTAMP = 2;
  private static final int CLOCK_IS_INCREMENTAL = 3;
  private static final int WALL_CLOCK = 1;
  private static final int SEQUENCE_CLOCK = 64;

  private static final int EVENT_CATEGORY_IID = 3;
  private static final int EVENT_ANNOTATION = 4;
  private static final int EVENT_TYPE = 9;
  private static final int EVENT_NAME_IID = 10;
  private static final int EVENT_TRACK_UUID = 11;
  private static final int EVENT_NAME = 23;
  private static final int EVENT_COUNTER_VALUE = 30;
  private static final int EVENT_LOCATION_IID = 34;
  private static final int EVENT_DOUBLE_COUNTER_VALUE = 44;
  private static final int EVENT_FLOW_ID = 47;

  private static final int ANNOTATION_NAME_IID = 1;
  private static final int ANNOTATION_INT = 4;
  private static final int ANNOTATION_DOUBLE = 5;
  private static final int ANNOTATION_STRING = 6;

  private static final int INTERNED_CATEGORY = 1;
  private static final int INTERNED_EVENT_NAME = 2;
  private static final int INTERNED_ANNOTATION_NAME = 3;
  private static final int INTERNED_LOCATION = 4;
  private static final int ENTRY_IID = 1;
  private static final int ENTRY_TEXT = 2;
  private static final int ENTRY_LINE = 4;

  private static final int TRACK_UUID = 1;
  private static final int TRACK_NAME = 2;
  private static final int TRACK_PROCESS = 3;
  private static final int TRACK_THREAD = 4;
  private static final int TRACK_PARENT = 5;
  private static final int TRACK_COUNTER = 8;
  private static final int TRACK_DESCRIPTION = 14;
  private static final int PROCESS_PID = 1;
  private static final int PROCESS_NAME = 6;
  private static final int THREAD_PID = 1;
  private static final int THREAD_TID = 2;
  private static final int THREAD_NAME = 5;
  private static final int COUNTER_UNIT = 3;
  private static final int COUNTER_UNIT_NAME = 6;
  private static final int UNIT_BYTES = 3;

  private static final int LETTERS = 26;
  private static final long LAST_SEQUENCE_ID = 0xffff_ffffL;

  final ProtoBuffer out = new ProtoBuffer();

  /** What the open event is the first of its sequence to use. */
  private final ProtoBuffer interned = new ProtoBuffer();

  private final ProtoBuffer stamp = new ProtoBuffer();
  private final Repeats repeats = new Repeats();
  private final Origin origin;
  private final long epochNanos;
  private long ids;
  private int packetStart;
  private int tailStart;
  private int eventStart;

  PerfettoPackets(Origin origin, long epochNanos) {
    this.origin = origin;
    this.epochNanos = epochNanos;
  }

  /** The n-th number from 0 that is this rank's alone. */
  private long ofRank(long n) {
    return n * origin.size() + origin.rank() + 1;
  }

  // Tracks.

  Sequence process(String name, String description) {
    Sequence sequence = openSequence();
    openTrack(sequence, sequence.id);
    out.text(TRACK_DESCRIPTION, description);
    int process = out.open(TRACK_PROCESS);
    out.number(PROCESS_PID, ofRank(0)).text(PROCESS_NAME, name).close(process);
    closePacket();
    return sequence;
  }

  Sequence thread(long id, String name) {
    Sequence sequence = openSequence();
    openTrack(sequence, sequence.id);
    int thread = out.open(TRACK_THREAD);
    out.number(THREAD_PID, ofRank(0)).number(THREAD_TID, ofRank(id - 1));
    out.text(THREAD_NAME, name).close(thread);
    closePacket();
    return sequence;
  }

  Sequence lane(String name, Sequence parent) {
    Sequence sequence = openSequence();
    openTrack(sequence, sequence.id);
    out.text(TRACK_NAME, name).number(TRACK_PARENT, parent.id);
    closePacket();
    return sequence;
  }

  /** Describes a counter track, and returns its uuid; the unit may be empty. */
  long counter(String name, String unit, Sequence parent) {
    long uuid = ofRank(ids++);
    openTrack(parent, uuid);
    out.text(TRACK_NAME, name).number(TRACK_PARENT, parent.id);
    int counter = out.open(TRACK_COUNTER);
    if (unit.equalsIgnoreCase("bytes")) {
      out.number(COUNTER_UNIT, UNIT_BYTES);
    } else if (!unit.isEmpty()) {
      out.text(COUNTER_UNIT_NAME, unit);
    }
    out.close(counter);
    closePacket();
    return uuid;
  }

  private Sequence openSequence() {
    Sequence sequence = new Sequence(ofRank(ids++));
    stamp.clear();
    stamp.number(PACKET_SEQUENCE_ID, sequenceId(sequence));
    sequence.stamp = stamp.number(PACKET_SEQUENCE_FLAGS, NEEDS_STATE).packedAt(0);
    sequence.stampBytes = stamp.length();
    int end = stamp.open(PACKET_TRACK_EVENT);
    stamp.number(EVENT_TYPE, END).close(end);
    sequence.end = stamp.packedAt(0);
    sequence.restOfEnd = stamp.packedAt(Long.BYTES);
    sequence.endBytes = stamp.length();
    int packet = out.open(TRACE_PACKET);
    out.number(PACKET_SEQUENCE_ID, sequenceId(sequence))
        .number(PACKET_SEQUENCE_FLAGS, STATE_CLEARED | NEEDS_STATE)
        .number(PACKET_IS_FIRST, 1);
    int defaults = out.open(PACKET_DEFAULTS);
    int ofEvents = out.number(DEFAULTS_CLOCK_ID, SEQUENCE_CLOCK).open(DEFAULTS_TRACK_EVENT);
    out.number(EVENT_TRACK_UUID, sequence.id).close(ofEvents);
    out.close(defaults);
    int snapshot = out.open(PACKET_CLOCK_SNAPSHOT);
    int wall = out.open(SNAPSHOT_CLOCK);
    out.number(CLOCK_ID, WALL_CLOCK).number(CLOCK_TIMESTAMP, epochNanos).close(wall);
    int own = out.open(SNAPSHOT_CLOCK);
    out.number(CLOCK_ID, SEQUENCE_CLOCK).number(CLOCK_TIMESTAMP, epochNanos);
    out.number(CLOCK_IS_INCREMENTAL, 1).close(own);
    out.number(SNAPSHOT_PRIMARY, WALL_CLOCK).close(snapshot);
    out.close(packet);
    return sequence;
  }

  /** The field has 32 bits. */
  private static long sequenceId(Sequence sequence) {
    return sequence.id <= LAST_SEQUENCE_ID ? sequence.id : 1 + sequence.id % LAST_SEQUENCE_ID;
  }

  private void openTrack(Sequence on, long uuid) {
    packetStart = out.open(TRACE_PACKET);
    eventStart = out.number(PACKET_SEQUENCE_ID, sequenceId(on)).open(PACKET_TRACK_DESCRIPTOR);
    out.number(TRACK_UUID, uuid);
  }

  private void closePacket() {
    out.close(eventStart);
    out.close(packetStart);
  }

  // Events.

  /** Opens an event at a time from the origin, or at the sequence's last if that is later. */
  void open(Sequence on, int type, long time) {
    long step = Math.max(time - on.time, 0);
    on.time += step;
    packetStart = out.open(TRACE_PACKET);
    out.number(PACKET_TIMESTAMP, step);
    openEvent(on, type);
  }

  /** Appends a whole end, with no annotation. */
  void end(Sequence on, long time) {
    if (!appendQuickly(on, time, on.end, on.restOfEnd, 0, on.endBytes)) {
      open(on, END, time);
      close();
    }
  }

  /** Appends a whole begin like one that {@link #closeRepeatable} saw; false if it cannot. */
  boolean repeat(Sequence on, long time, long subject, long detail) {
    int slot = repeats.find(on, subject, detail);
    return slot != Repeats.NOT_KEPT
        && appendQuickly(
            on,
            time,
            repeats.tail(slot, 0),
            repeats.tail(slot, 1),
            repeats.tail(slot, 2),
            repeats.tailBytes(slot));
  }

  private boolean appendQuickly(Sequence on, long time, long a, long b, long c, int count) {
    long step = Math.max(time - on.time, 0);
    // Events that are 16 us apart leave time for the general way.
    if (step > ProtoBuffer.GREATEST_SHORT) {
      return false;
    }
    on.time += step;
    out.numberAndTail(TRACE_PACKET, PACKET_TIMESTAMP, (int) step, a, b, c, count);
    return true;
  }

  /** Opens an event at a time before the origin, which the sequence's own clock cannot show. */
  void openEarly(Sequence on, int type, long time) {
    packetStart = out.open(TRACE_PACKET);
    out.number(PACKET_TIMESTAMP, Math.max(epochNanos + time, 0));
    out.number(PACKET_CLOCK_ID, WALL_CLOCK);
    openEvent(on, type);
  }

  private void openEvent(Sequence on, int type) {
    tailStart = out.length();
    eventStart = out.packed(on.stamp, on.stampBytes).open(PACKET_TRACK_EVENT);
    out.number(EVENT_TYPE, type);
  }

  void close() {
    out.close(eventStart);
    if (interned.length() > 0) {
      out.message(PACKET_INTERNED_DATA, interned);
      interned.clear();
    }
    out.close(packetStart);
  }

  /** Closes an event of which these three determine all but the time. */
  void closeRepeatable(Sequence on, long subject, long detail) {
    boolean defines = interned.length() > 0;
    close();
    if (!defines) {
      repeats.keep(on, subject, detail, out, tailStart);
    }
  }

  private void intern(int field, int iid, String text) {
    int entry = interned.open(field);
    interned.number(ENTRY_IID, iid).text(ENTRY_TEXT, text).close(entry);
  }

  /** Names the event; an iid stands for one text throughout the file. */
  void name(Sequence on, int iid, String text) {
    out.number(EVENT_NAME_IID, iid);
    if (!on.names.get(iid)) {
      on.names.set(iid);
      intern(INTERNED_EVENT_NAME, iid, text);
    }
  }

  void plainName(String text) {
    out.text(EVENT_NAME, text);
  }

  void letter(Sequence on, char letter) {
    int iid = letter - 'A' + 1;
    if (addCategory(on, iid)) {
      intern(INTERNED_CATEGORY, iid, String.valueOf(letter));
    }
  }

  @SuppressWarnings("EnumOrdinal") // An iid means something only within one file.
  void kind(Sequence on, Kind kind) {
    int iid = LETTERS + 1 + kind.ordinal();
    if (addCategory(on, iid)) {
      intern(INTERNED_CATEGORY, iid, wordOf(kind));
    }
  }

  /** True if the category is new to the sequence. */
  private boolean addCategory(Sequence on, int iid) {
    out.number(EVENT_CATEGORY_IID, iid);
    long known = on.categories;
    on.categories |= 1L << iid;
    return on.categories != known;
  }

  private static String wordOf(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  /** Gives the event a source line; false if the sequence has yet to define it. */
  boolean location(Sequence on, int iid) {
    out.number(EVENT_LOCATION_IID, iid);
    return on.locations.get(iid);
  }

  void defineLocation(Sequence on, int iid, String file, int line) {
    on.locations.set(iid);
    int entry = interned.open(INTERNED_LOCATION);
    interned.number(ENTRY_IID, iid).text(ENTRY_TEXT, file);
    interned.number(ENTRY_LINE, Math.max(line, 0)).close(entry);
  }

  void flow(long link) {
    out.fixed(EVENT_FLOW_ID, link);
  }

  /** Gives a counter event its track and value, which may be the bits of a {@code double}. */
  void point(long track, long value, boolean isDouble) {
    out.number(EVENT_TRACK_UUID, track);
    if (isDouble) {
      out.fixed(EVENT_DOUBLE_COUNTER_VALUE, value);
    } else {
      out.number(EVENT_COUNTER_VALUE, value);
    }
  }

  void note(Sequence on, Note name, long value) {
    int note = openNote(on, name);
    out.number(ANNOTATION_INT, value).close(note);
  }

  void note(Sequence on, Note name, double value) {
    int note = openNote(on, name);
    out.fixed(ANNOTATION_DOUBLE, Double.doubleToRawLongBits(value)).close(note);
  }

  void note(Sequence on, Note name, String text) {
    int note = openNote(on, name);
    out.text(ANNOTATION_STRING, text).close(note);
  }

  @SuppressWarnings("EnumOrdinal") // As for a kind.
  private int openNote(Sequence on, Note name) {
    int iid = name.ordinal() + 1;
    if ((on.annotations & 1L << iid) == 0) {
      on.annotations |= 1L << iid;
      intern(INTERNED_ANNOTATION_NAME, iid, wordOf(name));
    }
    int note = out.open(EVENT_ANNOTATION);
    out.number(ANNOTATION_NAME_IID, iid);
    return note;
  }
}
