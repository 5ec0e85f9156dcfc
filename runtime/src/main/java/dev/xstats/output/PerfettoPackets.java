package dev.xstats.output;

import static dev.xstats.output.PerfettoFormat.SEQUENCE_CLOCK;
import static dev.xstats.output.PerfettoFormat.WALL_CLOCK;

import dev.xstats.model.Origin;
import dev.xstats.output.PerfettoFormat.Annotation;
import dev.xstats.output.PerfettoFormat.Event;
import dev.xstats.output.PerfettoFormat.Interned;
import dev.xstats.output.PerfettoFormat.Packet;
import dev.xstats.output.PerfettoFormat.Snapshot;
import dev.xstats.output.PerfettoFormat.Track;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Writes Perfetto's packets, with their interning and clocks. An event is a call of {@link #open},
 * then of those that add to it, then of {@link #close}. A sequence's time and depth change only
 * when a packet is whole, so {@link #discardUnfinished} can undo one that an error cut short.
 */
final class PerfettoPackets {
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
    XSTATS,
    JVM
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
    OVERWRITTEN,
    TICK,
    THRESHOLD,
    PIECE,
    TAKEN,
    CARRIED,
    LIBRARY
  }

  private static final int LETTERS = 26;
  private static final long LAST_SEQUENCE_ID = 0xffff_ffffL;

  final ProtoBuffer out = new ProtoBuffer();

  /** What the open event is the first of its sequence to use. */
  private final ProtoBuffer interned = new ProtoBuffer();

  private final ProtoBuffer stamp = new ProtoBuffer();
  private PacketCache cache = new PacketCache();
  private final Origin origin;
  private final long epochNanos;
  private long ids;

  /** Counts the times that a file has been started afresh. */
  private int generation;

  private int packetStart;
  private int tailStart;
  private int eventStart;

  /** How many bytes of {@link #out} are whole packets, while a packet is open; otherwise -1. */
  private int wholeBytes = -1;

  // The open event: its sequence, or null if there is none; its type; and the sequence's next time.
  private @Nullable Sequence openOn;
  private int openType;
  private long openTime;

  // What undoes the open event's definitions. An iid of 0 stands for none.
  private long categoriesBefore;
  private long annotationsBefore;
  private int newName;
  private int newLocation;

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
    return newSequence(
        null,
        () -> {
          out.text(Track.DESCRIPTION, description);
          int process = out.open(Track.PROCESS);
          out.number(Track.PID, ofRank(0)).text(Track.PROCESS_NAME, name).close(process);
        });
  }

  Sequence thread(long id, String name) {
    return newSequence(
        null,
        () -> {
          int thread = out.open(Track.THREAD);
          out.number(Track.PID, ofRank(0))
              .number(Track.TID, PerfettoFormat.tid(id, origin.rank(), origin.size()));
          out.text(Track.THREAD_NAME, name).close(thread);
        });
  }

  Sequence lane(String name, Sequence parent) {
    return newSequence(parent, () -> out.text(Track.NAME, name).number(Track.PARENT, parent.id));
  }

  /** Starts a piece that opens alone, in which each track is described again when it is used. */
  void startAfresh() {
    discardUnfinished();
    cache = new PacketCache();
    out.clear();
    generation++;
  }

  /** Describes a counter track, and returns its uuid; the unit may be empty. */
  long counter(String name, String unit, Sequence parent) {
    long uuid = ofRank(ids++);
    openPacket();
    openTrack(parent, uuid);
    out.text(Track.NAME, name).number(Track.PARENT, parent.id);
    int counter = out.open(Track.COUNTER);
    if (unit.equalsIgnoreCase("bytes")) {
      out.number(Track.UNIT, Track.UNIT_BYTES);
    } else if (!unit.isEmpty()) {
      out.text(Track.UNIT_NAME, unit);
    }
    out.close(counter);
    closeTrack();
    return uuid;
  }

  private Sequence newSequence(@Nullable Sequence parent, Runnable description) {
    Sequence sequence = new Sequence(ofRank(ids++), parent, description);
    stamp.clear();
    stamp.number(Packet.SEQUENCE, sequenceId(sequence));
    sequence.stamp = stamp.number(Packet.FLAGS, Packet.NEEDS_STATE).packedAt(0);
    sequence.stampBytes = stamp.length();
    int end = stamp.open(Packet.EVENT);
    stamp.number(Event.TYPE, Event.END).close(end);
    sequence.end = stamp.packedAt(0);
    sequence.restOfEnd = stamp.packedAt(Long.BYTES);
    sequence.endBytes = stamp.length();
    declare(sequence);
    return sequence;
  }

  /** Starts a sequence and describes its track, unless this piece has done that. */
  private void declare(Sequence sequence) {
    if (sequence.generation == generation) {
      return;
    }
    if (sequence.parent != null) {
      declare(sequence.parent);
    }
    sequence.forgetDefinitions();
    openPacket();
    out.number(Packet.SEQUENCE, sequenceId(sequence))
        .number(Packet.FLAGS, Packet.STATE_CLEARED | Packet.NEEDS_STATE)
        .number(Packet.FIRST_ON_SEQUENCE, 1);
    int defaults = out.open(Packet.DEFAULTS);
    int ofEvents = out.number(Packet.CLOCK, SEQUENCE_CLOCK).open(Packet.EVENT);
    out.number(Event.TRACK, sequence.id).close(ofEvents);
    out.close(defaults);
    int snapshot = out.open(Packet.CLOCK_SNAPSHOT);
    int wall = out.open(Snapshot.CLOCKS);
    out.number(Snapshot.ID, WALL_CLOCK).number(Snapshot.TIME, epochNanos).close(wall);
    int own = out.open(Snapshot.CLOCKS);
    out.number(Snapshot.ID, SEQUENCE_CLOCK).number(Snapshot.TIME, epochNanos);
    out.number(Snapshot.INCREMENTAL, 1).close(own);
    out.number(Snapshot.PRIMARY, WALL_CLOCK).close(snapshot);
    closePacket();
    openPacket();
    if (sequence.time > 0) {
      out.number(Packet.TIMESTAMP, sequence.time);
    }
    openTrack(sequence, sequence.id);
    sequence.description.run();
    closeTrack();
    sequence.generation = generation;
  }

  /** The field has 32 bits. */
  private static long sequenceId(Sequence sequence) {
    return sequence.id <= LAST_SEQUENCE_ID ? sequence.id : 1 + sequence.id % LAST_SEQUENCE_ID;
  }

  private void openTrack(Sequence on, long uuid) {
    eventStart = out.number(Packet.SEQUENCE, sequenceId(on)).open(Packet.TRACK);
    out.number(Track.UUID, uuid);
  }

  private void closeTrack() {
    out.close(eventStart);
    closePacket();
  }

  private void openPacket() {
    wholeBytes = out.length();
    packetStart = out.open(Packet.IN_TRACE);
  }

  private void closePacket() {
    out.close(packetStart);
    wholeBytes = -1;
  }

  /** Removes the packet that was open when an error was thrown, if one was. */
  void discardUnfinished() {
    if (wholeBytes >= 0) {
      out.truncate(wholeBytes);
      wholeBytes = -1;
    }
    interned.clear();
    if (openOn != null) {
      openOn.categories = categoriesBefore;
      openOn.annotations = annotationsBefore;
      openOn.names.clear(newName);
      openOn.locations.clear(newLocation);
      openOn = null;
    }
  }

  // Events.

  /** Opens an event at a time from the origin, or at the sequence's last if that is later. */
  void open(Sequence on, int type, long time) {
    declare(on);
    long step = Math.max(time - on.time, 0);
    openPacket();
    out.number(Packet.TIMESTAMP, step);
    openEvent(on, type, on.time + step);
  }

  /** Appends a whole end, with no annotation. */
  void end(Sequence on, long time) {
    if (!appendQuickly(on, time, on.end, on.restOfEnd, 0, on.endBytes, -1)) {
      open(on, Event.END, time);
      close();
    }
  }

  /** Appends a whole begin like one that {@link #closeRepeatable} saw; false if it cannot. */
  boolean repeat(Sequence on, long time, long subject, long detail) {
    int slot = cache.find(on, subject, detail);
    return slot != PacketCache.NOT_KEPT
        && appendQuickly(
            on,
            time,
            cache.tail(slot, 0),
            cache.tail(slot, 1),
            cache.tail(slot, 2),
            cache.tailBytes(slot),
            1);
  }

  private boolean appendQuickly(
      Sequence on, long time, long a, long b, long c, int count, int deeper) {
    long step = Math.max(time - on.time, 0);
    // Events that are 16 us apart leave time for the general way.
    if (step > ProtoBuffer.GREATEST_SHORT) {
      return false;
    }
    out.numberAndTail(Packet.IN_TRACE, Packet.TIMESTAMP, (int) step, a, b, c, count);
    on.time += step;
    on.depth += deeper;
    return true;
  }

  /** Opens an event at a time from the origin, even one that the sequence's own clock is past. */
  void openExactly(Sequence on, int type, long time) {
    if (time >= on.time) {
      open(on, type, time);
      return;
    }
    declare(on);
    openPacket();
    out.number(Packet.TIMESTAMP, Math.max(epochNanos + time, 0));
    out.number(Packet.CLOCK, WALL_CLOCK);
    openEvent(on, type, on.time);
  }

  private void openEvent(Sequence on, int type, long time) {
    openOn = on;
    openType = type;
    openTime = time;
    categoriesBefore = on.categories;
    annotationsBefore = on.annotations;
    newName = 0;
    newLocation = 0;
    tailStart = out.length();
    eventStart = out.packed(on.stamp, on.stampBytes).open(Packet.EVENT);
    out.number(Event.TYPE, type);
  }

  void close() {
    out.close(eventStart);
    if (interned.length() > 0) {
      out.message(Packet.INTERNED, interned);
      interned.clear();
    }
    Sequence on = Objects.requireNonNull(openOn);
    closePacket();
    on.time = openTime;
    on.depth += openType == Event.BEGIN ? 1 : openType == Event.END ? -1 : 0;
    openOn = null;
  }

  /** Closes a begin that the sequence, subject and detail determine, all but its time. */
  void closeRepeatable(Sequence on, long subject, long detail) {
    boolean defines = interned.length() > 0;
    close();
    if (!defines) {
      cache.keep(on, subject, detail, out, tailStart);
    }
  }

  private void intern(int field, int iid, String text) {
    int entry = interned.open(field);
    interned.number(Interned.IID, iid).text(Interned.TEXT, text).close(entry);
  }

  /** Names the event; an iid stands for one text throughout the file. */
  void name(Sequence on, int iid, String text) {
    out.number(Event.NAME_IID, iid);
    if (!on.names.get(iid)) {
      newName = iid;
      on.names.set(iid);
      intern(Interned.EVENT_NAMES, iid, text);
    }
  }

  void plainName(String text) {
    out.text(Event.NAME, text);
  }

  void letter(Sequence on, char letter) {
    int iid = letter - 'A' + 1;
    if (addCategory(on, iid)) {
      intern(Interned.CATEGORIES, iid, String.valueOf(letter));
    }
  }

  @SuppressWarnings("EnumOrdinal") // An iid means something only within one file.
  void kind(Sequence on, Kind kind) {
    int iid = LETTERS + 1 + kind.ordinal();
    if (addCategory(on, iid)) {
      intern(Interned.CATEGORIES, iid, wordOf(kind));
    }
  }

  /** True if the category is new to the sequence. */
  private boolean addCategory(Sequence on, int iid) {
    out.number(Event.CATEGORY_IIDS, iid);
    long known = on.categories;
    on.categories |= 1L << iid;
    return on.categories != known;
  }

  private static String wordOf(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  /** Gives the event a source line; false if the sequence has yet to define it. */
  boolean location(Sequence on, int iid) {
    out.number(Event.LOCATION_IID, iid);
    return on.locations.get(iid);
  }

  void defineLocation(Sequence on, int iid, String file, int line) {
    newLocation = iid;
    on.locations.set(iid);
    int entry = interned.open(Interned.LOCATIONS);
    interned.number(Interned.IID, iid).text(Interned.TEXT, file);
    interned.number(Interned.LINE, Math.max(line, 0)).close(entry);
  }

  /** Gives a begin or an end its thread's CPU time, if it has one. */
  void cpu(long nanos) {
    if (nanos >= 0) {
      out.number(Event.THREAD_MICROS, nanos / 1000);
    }
  }

  /** Adds an annotation whose name is not interned; its value is a number or else text. */
  void note(String name, Object value) {
    int note = out.open(Event.ANNOTATIONS);
    out.text(Annotation.NAME, name);
    if (value instanceof Long whole) {
      out.number(Annotation.LONG_VALUE, whole);
    } else if (value instanceof Double real) {
      out.fixed(Annotation.DOUBLE_VALUE, Double.doubleToRawLongBits(real));
    } else {
      out.text(Annotation.STRING_VALUE, value.toString());
    }
    out.close(note);
  }

  void flow(long link) {
    out.fixed(Event.FLOW_IDS, link);
  }

  /** Gives a counter event its track and value, which may be the bits of a {@code double}. */
  void point(long track, long value, boolean isDouble) {
    out.number(Event.TRACK, track);
    if (isDouble) {
      out.fixed(Event.DOUBLE_VALUE, value);
    } else {
      out.number(Event.LONG_VALUE, value);
    }
  }

  void note(Sequence on, Note name, long value) {
    int note = openNote(on, name);
    out.number(Annotation.LONG_VALUE, value).close(note);
  }

  void note(Sequence on, Note name, double value) {
    int note = openNote(on, name);
    out.fixed(Annotation.DOUBLE_VALUE, Double.doubleToRawLongBits(value)).close(note);
  }

  void note(Sequence on, Note name, String text) {
    int note = openNote(on, name);
    out.text(Annotation.STRING_VALUE, text).close(note);
  }

  @SuppressWarnings("EnumOrdinal") // An iid means something only within one file.
  private int openNote(Sequence on, Note name) {
    int iid = name.ordinal() + 1;
    if ((on.annotations & 1L << iid) == 0) {
      on.annotations |= 1L << iid;
      intern(Interned.ANNOTATION_NAMES, iid, wordOf(name));
    }
    int note = out.open(Event.ANNOTATIONS);
    out.number(Annotation.NAME_IID, iid);
    return note;
  }
}
