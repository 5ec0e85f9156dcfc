package dev.xstats.cli.export;

import com.google.protobuf.CodedOutputStream;
import dev.xstats.cli.model.EventDetails;
import dev.xstats.cli.model.HeapBudget;
import dev.xstats.cli.model.Position;
import dev.xstats.output.PerfettoFormat;
import dev.xstats.output.PerfettoFormat.Annotation;
import dev.xstats.output.PerfettoFormat.Event;
import dev.xstats.output.PerfettoFormat.Interned;
import dev.xstats.output.PerfettoFormat.Packet;
import dev.xstats.output.PerfettoFormat.Snapshot;
import dev.xstats.output.PerfettoFormat.Track;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Writes Perfetto packets, with the clocks and interned names of their sequences. */
final class PacketWriter {
  private static final int BUFFER_BYTES = 64 << 10;
  private static final int SEQUENCE_BYTES = 256;

  private record Key(int table, String text, long line) {}

  /** The state of one track's packet sequence. Its id is the track's uuid too. */
  static final class Sequence {
    final long id;
    private final Map<Key, Long> iids = new HashMap<>();
    private long weight = SEQUENCE_BYTES;
    private long time;

    private Sequence(long id, long time) {
      this.id = id;
      this.time = time;
    }
  }

  private final CodedOutputStream out;
  private final HeapBudget budget;
  private final long origin;
  private final ProtoMessage packet = new ProtoMessage();
  private final ProtoMessage event = new ProtoMessage();
  private final ProtoMessage interned = new ProtoMessage();
  private final ProtoMessage entry = new ProtoMessage();
  private long lastId;

  PacketWriter(OutputStream out, long origin, HeapBudget budget) {
    this.out = CodedOutputStream.newInstance(out, BUFFER_BYTES);
    this.origin = origin;
    this.budget = budget;
  }

  /** Describes a track, and starts a sequence for its events. */
  Sequence open(ProtoMessage descriptor) throws IOException {
    budget.take(SEQUENCE_BYTES);
    Sequence sequence = new Sequence(++lastId, origin);
    ProtoMessage clocks = new ProtoMessage();
    entry.varint(Snapshot.ID, PerfettoFormat.WALL_CLOCK).varint(Snapshot.TIME, origin);
    clocks.message(Snapshot.CLOCKS, entry);
    entry.varint(Snapshot.ID, PerfettoFormat.SEQUENCE_CLOCK).varint(Snapshot.TIME, origin);
    clocks.message(Snapshot.CLOCKS, entry.varint(Snapshot.INCREMENTAL, 1));
    clocks.varint(Snapshot.PRIMARY, PerfettoFormat.WALL_CLOCK);
    ProtoMessage defaults = new ProtoMessage().varint(Packet.CLOCK, PerfettoFormat.SEQUENCE_CLOCK);
    defaults.message(Packet.EVENT, entry.varint(Event.TRACK, sequence.id));
    packet.message(Packet.CLOCK_SNAPSHOT, clocks).message(Packet.DEFAULTS, defaults);
    packet.varint(Packet.FIRST_ON_SEQUENCE, 1);
    send(sequence, Packet.STATE_CLEARED | Packet.NEEDS_STATE);
    describe(sequence, sequence.id, descriptor);
    return sequence;
  }

  /** Describes a track whose events are on other tracks' sequences, and returns its uuid. */
  long describe(Sequence on, ProtoMessage descriptor) throws IOException {
    describe(on, ++lastId, descriptor);
    return lastId;
  }

  private void describe(Sequence on, long uuid, ProtoMessage descriptor) throws IOException {
    packet.message(Packet.TRACK, descriptor.varint(Track.UUID, uuid));
    send(on, Packet.NEEDS_STATE);
  }

  void release(Sequence sequence) {
    budget.giveBack(sequence.weight);
  }

  /** The event that the next {@link #write} will send. */
  ProtoMessage event() {
    return event;
  }

  void name(Sequence sequence, String name) throws IOException {
    event.varint(Event.NAME_IID, intern(sequence, new Key(Interned.EVENT_NAMES, name, 0)));
  }

  /** Adds the details, or just the category {@code word} where they have none. */
  void details(Sequence sequence, EventDetails details, String word) throws IOException {
    boolean needsWord = details.categories().isEmpty() && !word.isEmpty();
    for (String category : needsWord ? List.of(word) : details.categories()) {
      event.varint(
          Event.CATEGORY_IIDS, intern(sequence, new Key(Interned.CATEGORIES, category, 0)));
    }
    Position position = details.position();
    if (position != null) {
      Key location = new Key(Interned.LOCATIONS, position.file(), position.line());
      event.varint(Event.LOCATION_IID, intern(sequence, location));
    }
    for (EventDetails.Argument argument : details.arguments()) {
      annotate(sequence, argument.name(), argument.value());
    }
    if (details.cpuNanos() >= 0) {
      event.varint(Event.THREAD_MICROS, details.cpuNanos() / 1000);
    }
    if (details.continued()) {
      annotate(sequence, PerfettoFormat.CONTINUED, 1L);
    }
  }

  void annotate(Sequence sequence, String name, Object value) throws IOException {
    long iid = intern(sequence, new Key(Interned.ANNOTATION_NAMES, name, 0));
    entry.varint(Annotation.NAME_IID, iid);
    if (value instanceof Long whole) {
      entry.varint(Annotation.LONG_VALUE, whole);
    } else if (value instanceof Double real) {
      entry.real(Annotation.DOUBLE_VALUE, real);
    } else {
      entry.text(Annotation.STRING_VALUE, value.toString());
    }
    event.message(Event.ANNOTATIONS, entry);
  }

  void write(Sequence sequence, long time, int type) throws IOException {
    if (time >= sequence.time) {
      packet.varint(Packet.TIMESTAMP, time - sequence.time);
      sequence.time = time;
    } else {
      packet.varint(Packet.TIMESTAMP, time).varint(Packet.CLOCK, PerfettoFormat.WALL_CLOCK);
    }
    if (!interned.isEmpty()) {
      packet.message(Packet.INTERNED, interned);
    }
    packet.message(Packet.EVENT, event.varint(Event.TYPE, type));
    send(sequence, Packet.NEEDS_STATE);
  }

  void flush() throws IOException {
    out.flush();
  }

  private long intern(Sequence sequence, Key key) throws IOException {
    Long known = sequence.iids.get(key);
    if (known != null) {
      return known;
    }
    long weight = HeapBudget.entryWith("");
    budget.take(weight);
    sequence.weight += weight;
    long iid = sequence.iids.size() + 1L;
    sequence.iids.put(key, iid);
    entry.varint(Interned.IID, iid).text(Interned.TEXT, key.text());
    if (key.table() == Interned.LOCATIONS) {
      entry.varint(Interned.LINE, key.line());
    }
    interned.message(key.table(), entry);
    return iid;
  }

  private void send(Sequence sequence, int flags) throws IOException {
    packet.varint(Packet.SEQUENCE, sequence.id).varint(Packet.FLAGS, flags);
    packet.moveTo(out, Packet.IN_TRACE);
  }
}
