package dev.xstats.cli.read;

import dev.xstats.cli.model.CounterTrack;
import dev.xstats.output.PerfettoFormat.Track;
import java.io.IOException;

/** The fields of a packet's track descriptor. */
final class TrackDescriptor {
  /** The number of the field that says what kind of track it is, or 0 for a plain one. */
  int kind;

  long uuid;
  long parent;
  long pid;
  long tid;
  String name = "";
  String description = "";
  String unit = "";

  TrackDescriptor(ProtoFields in) throws IOException {
    int outer = in.enter();
    while (in.next()) {
      switch (in.number()) {
        case Track.UUID -> uuid = in.varint();
        case Track.PARENT -> parent = in.varint();
        case Track.NAME -> name = in.text();
        case Track.DESCRIPTION -> description = in.text();
        case Track.PROCESS, Track.THREAD, Track.COUNTER -> readKind(in);
        default -> in.skip();
      }
    }
    in.leave(outer);
  }

  private void readKind(ProtoFields in) throws IOException {
    kind = in.number();
    int outer = in.enter();
    while (in.next()) {
      if (kind == Track.COUNTER) {
        readCounterField(in);
      } else if (in.number() == Track.PID) {
        pid = in.varint();
      } else if (kind == Track.THREAD && in.number() == Track.TID) {
        tid = in.varint();
      } else if (in.number() == (kind == Track.THREAD ? Track.THREAD_NAME : Track.PROCESS_NAME)) {
        name = in.text();
      } else {
        in.skip();
      }
    }
    in.leave(outer);
  }

  private void readCounterField(ProtoFields in) throws IOException {
    switch (in.number()) {
      case Track.UNIT -> unit = in.varint() == Track.UNIT_BYTES ? CounterTrack.BYTES : unit;
      case Track.UNIT_NAME -> unit = in.text();
      default -> in.skip();
    }
  }
}
