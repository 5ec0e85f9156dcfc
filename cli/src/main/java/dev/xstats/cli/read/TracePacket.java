package dev.xstats.cli.read;

import dev.xstats.output.PerfettoFormat;
import dev.xstats.output.PerfettoFormat.Interned;
import dev.xstats.output.PerfettoFormat.Packet;
import dev.xstats.output.PerfettoFormat.Snapshot;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The fields of one packet. They may come in any order, so all are read before any is used. */
final class TracePacket {
  /** An entry of the table whose field number is {@code table}. */
  record Entry(int table, long iid, String text, long line) {}

  record Defaults(long clock, long track) {}

  final TrackEvent event = new TrackEvent();
  final List<Entry> interned = new ArrayList<>();
  long sequence;
  long flags;
  long timestamp;
  long clock;
  boolean hasEvent;
  @Nullable Long sequenceClockTime;
  @Nullable Defaults defaults;
  @Nullable TrackDescriptor track;

  /** Reads the next packet into this object, in place of the last. */
  void read(ProtoFields in) throws IOException {
    interned.clear();
    sequence = 0;
    flags = 0;
    timestamp = 0;
    clock = 0;
    hasEvent = false;
    sequenceClockTime = null;
    defaults = null;
    track = null;
    while (in.next()) {
      switch (in.number()) {
        case Packet.TIMESTAMP -> timestamp = in.varint();
        case Packet.SEQUENCE -> sequence = in.varint();
        case Packet.FLAGS -> flags = in.varint();
        case Packet.CLOCK -> clock = in.varint();
        case Packet.EVENT -> {
          event.read(in);
          hasEvent = true;
        }
        case Packet.INTERNED -> readInterned(in);
        case Packet.TRACK -> track = new TrackDescriptor(in);
        case Packet.DEFAULTS -> defaults = readDefaults(in);
        case Packet.CLOCK_SNAPSHOT -> readSnapshot(in);
        default -> in.skip();
      }
    }
  }

  private void readInterned(ProtoFields in) throws IOException {
    int outer = in.enter();
    while (in.next()) {
      if (in.number() <= Interned.LOCATIONS) {
        TrackEvent.add(interned, readEntry(in));
      } else {
        in.skip();
      }
    }
    in.leave(outer);
  }

  private static Entry readEntry(ProtoFields in) throws IOException {
    int table = in.number();
    long iid = 0;
    String text = "";
    long line = 0;
    int outer = in.enter();
    while (in.next()) {
      switch (in.number()) {
        case Interned.IID -> iid = in.varint();
        case Interned.TEXT -> text = in.text();
        case Interned.LINE -> line = in.varint();
        default -> in.skip();
      }
    }
    in.leave(outer);
    return new Entry(table, iid, text, line);
  }

  private static Defaults readDefaults(ProtoFields in) throws IOException {
    long clock = 0;
    long track = 0;
    int outer = in.enter();
    while (in.next()) {
      switch (in.number()) {
        case Packet.CLOCK -> clock = in.varint();
        case Packet.EVENT -> {
          TrackEvent eventDefaults = new TrackEvent();
          eventDefaults.read(in);
          track = eventDefaults.track;
        }
        default -> in.skip();
      }
    }
    in.leave(outer);
    return new Defaults(clock, track);
  }

  private void readSnapshot(ProtoFields in) throws IOException {
    int outer = in.enter();
    while (in.next()) {
      if (in.number() == Snapshot.CLOCKS) {
        readClock(in);
      } else {
        in.skip();
      }
    }
    in.leave(outer);
  }

  private void readClock(ProtoFields in) throws IOException {
    long id = 0;
    long time = 0;
    int outer = in.enter();
    while (in.next()) {
      switch (in.number()) {
        case Snapshot.ID -> id = in.varint();
        case Snapshot.TIME -> time = in.varint();
        default -> in.skip();
      }
    }
    in.leave(outer);
    if (id == PerfettoFormat.SEQUENCE_CLOCK) {
      sequenceClockTime = time;
    }
  }
}
