package dev.xstats.cli.command;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnknownFieldSet;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Builds one rank's timeline with times of the test's choice, from the manual's layout and
 * Perfetto's field numbers. Times are nanoseconds from the origin.
 */
final class TimelineFile {
  /** A present-day wall clock, at which doubles are 256 ns apart. */
  static final long ORIGIN = 1_798_000_000_123_456_789L;

  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
  private final List<Integer> packetEnds = new ArrayList<>();
  private final int rank;
  private final int size;
  private final Track process;
  private int tracks;

  TimelineFile(int rank, int size) {
    this(rank, size, 1);
  }

  TimelineFile(int rank, int size, int format) {
    this.rank = rank;
    this.size = size;
    process = new Track(3, message(1, rank + 1, 6, "App (rank " + rank + ")"));
    process.event(0, 3, "xstats", "XStats start", "format", format, "rank", rank, "size", size);
  }

  /** Takes field numbers and values in turn; a {@code long[]} is of fixed64 values. */
  static UnknownFieldSet message(Object... fields) {
    UnknownFieldSet.Builder message = UnknownFieldSet.newBuilder();
    for (int i = 0; i < fields.length; i += 2) {
      UnknownFieldSet.Field.Builder field = UnknownFieldSet.Field.newBuilder();
      Object value = fields[i + 1];
      if (value instanceof String text) {
        field.addLengthDelimited(ByteString.copyFromUtf8(text));
      } else if (value instanceof UnknownFieldSet inner) {
        field.addLengthDelimited(inner.toByteString());
      } else if (value instanceof Double real) {
        field.addFixed64(Double.doubleToLongBits(real));
      } else if (value instanceof long[] fixed) {
        field.addFixed64(fixed[0]);
      } else {
        field.addVarint(((Number) value).longValue());
      }
      message.mergeField((Integer) fields[i], field.build());
    }
    return message.build();
  }

  Track thread(long id, String name) {
    return new Track(4, message(1, rank + 1, 2, (id - 1) * size + rank + 1, 5, name));
  }

  Track laneOfProcess(String name) {
    return new Track(2, name, 5, process.id);
  }

  TimelineFile overwrittenUntil(long time) {
    process.event(time, 3, "xstats", "XStats overwritten");
    return this;
  }

  TimelineFile end(long dropped, long overwritten) {
    process.event(0, 3, "xstats", "XStats end", "dropped", dropped, "overwritten", overwritten);
    return this;
  }

  TimelineFile end() {
    return end(0, 0);
  }

  byte[] bytes() {
    return bytes.toByteArray();
  }

  List<Integer> packetEnds() {
    return packetEnds;
  }

  Path write(Path folder) throws IOException {
    return Files.write(Files.createDirectories(folder).resolve(rank + ".pftrace"), bytes());
  }

  private long nextId() {
    return (long) tracks++ * size + rank + 1;
  }

  /** A track and its sequence. */
  final class Track {
    private final long id = nextId();
    private final Map<String, Integer> iids = new HashMap<>();
    private final List<Object> interned = new ArrayList<>();
    private long now;

    private Track(Object... descriptor) {
      UnknownFieldSet clocks =
          message(1, message(1, 1, 2, ORIGIN), 1, message(1, 64, 2, ORIGIN, 3, 1), 2, 1);
      packet(13, 3, 87, 1, 6, clocks, 59, message(58, 64, 11, message(11, id)));
      packet(60, message(descriptor).toBuilder().mergeFrom(message(1, id)).build());
    }

    Track timers() {
      return new Track(2, "timers", 5, id);
    }

    Track begin(long time, String name) {
      return begin(time, "H", name);
    }

    Track begin(long time, String category, String name, Object... annotations) {
      return event(time, 1, category, name, annotations);
    }

    Track end(long time, Object... annotations) {
      return write(time, annotated(annotations, 9, 2));
    }

    Track call(long start, long end, String name) {
      return begin(start, name).end(end);
    }

    Track idle(long start, long end) {
      return begin(start, "idle", "idle").end(end);
    }

    Track timer(long start, long end, String name) {
      return begin(start, "timer", name).end(end);
    }

    Track mark(long time, String category, String text) {
      return event(time, 3, category, text);
    }

    Track send(long time, long link, long length) {
      Object[] annotations = {"bytes", length};
      return write(
          time, annotated(annotations, 9, 3, 3, iid(1, "send"), 23, "send", 47, new long[] {link}));
    }

    Track receive(long time, long link) {
      return write(time, message(9, 3, 3, iid(1, "receive"), 23, "receive", 47, new long[] {link}));
    }

    Track value(long time, String name, Number value) {
      long uuid = nextId();
      int unit = name.equals("heap used") ? 3 : 0;
      packet(60, message(1, uuid, 2, name, 5, process.id, 8, message(3, unit)));
      return write(time, message(9, 4, 11, uuid, value instanceof Double ? 44 : 30, value));
    }

    private Track event(long time, int type, String category, String name, Object... annotations) {
      return write(time, annotated(annotations, 9, type, 3, iid(1, category), 10, iid(2, name)));
    }

    private UnknownFieldSet annotated(Object[] annotations, Object... fields) {
      UnknownFieldSet.Builder event = message(fields).toBuilder();
      for (int i = 0; i < annotations.length; i += 2) {
        int field = annotations[i + 1] instanceof String ? 6 : 4;
        event.mergeFrom(
            message(4, message(1, iid(3, (String) annotations[i]), field, annotations[i + 1])));
      }
      return event.build();
    }

    private int iid(int table, String text) {
      return iids.computeIfAbsent(
          table + text,
          key -> {
            interned.addAll(List.of(table, message(1, iids.size() + 1, 2, text)));
            return iids.size() + 1;
          });
    }

    private Track write(long time, UnknownFieldSet event) {
      UnknownFieldSet names = message(interned.toArray());
      interned.clear();
      if (time < now) {
        packet(8, ORIGIN + time, 58, 1, 13, 2, 11, event, 12, names);
      } else {
        packet(8, time - now, 13, 2, 11, event, 12, names);
        now = time;
      }
      return this;
    }

    private void packet(Object... fields) {
      UnknownFieldSet packet = message(fields).toBuilder().mergeFrom(message(10, id)).build();
      bytes.writeBytes(message(1, packet).toByteArray());
      packetEnds.add(bytes.size());
    }
  }
}
