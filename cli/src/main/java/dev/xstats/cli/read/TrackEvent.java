package dev.xstats.cli.read;

import com.google.protobuf.InvalidProtocolBufferException;
import dev.xstats.output.PerfettoFormat.Annotation;
import dev.xstats.output.PerfettoFormat.Event;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The fields of a packet's event. A name is a {@code String}, or the {@code Long} id of one. */
final class TrackEvent {
  /**
   * The most repeats of a field: far more than any writer gives, and few enough that empty entries
   * cannot fill the heap.
   */
  private static final int MAX_ENTRIES = 1000;

  record RawAnnotation(Object name, Object value) {}

  final List<Object> categories = new ArrayList<>();
  final List<RawAnnotation> annotations = new ArrayList<>();
  long type;
  long track;
  long location;
  long firstFlow;
  long threadMicros;
  Object name = "";
  Number value = 0L;

  /** Reads the next event into this object, in place of the last. */
  void read(ProtoFields in) throws IOException {
    categories.clear();
    annotations.clear();
    type = 0;
    track = 0;
    location = 0;
    firstFlow = 0;
    name = "";
    threadMicros = -1;
    value = 0L;
    int outer = in.enter();
    while (in.next()) {
      switch (in.number()) {
        case Event.TYPE -> type = in.varint();
        case Event.TRACK -> track = in.varint();
        case Event.NAME_IID -> name = in.varint();
        case Event.NAME -> name = in.text();
        case Event.CATEGORY_IIDS -> add(categories, in.varint());
        case Event.CATEGORIES -> add(categories, in.text());
        case Event.ANNOTATIONS -> readAnnotation(in);
        case Event.LONG_VALUE -> value = in.varint();
        case Event.DOUBLE_VALUE -> value = in.real();
        case Event.THREAD_MICROS -> threadMicros = in.varint();
        case Event.LOCATION_IID -> location = in.varint();
        case Event.FLOW_IDS -> {
          long flow = in.fixed64();
          firstFlow = firstFlow == 0 ? flow : firstFlow;
        }
        default -> in.skip();
      }
    }
    in.leave(outer);
  }

  private void readAnnotation(ProtoFields in) throws IOException {
    Object key = "";
    @Nullable Object content = null;
    int outer = in.enter();
    while (in.next()) {
      switch (in.number()) {
        case Annotation.NAME_IID -> key = in.varint();
        case Annotation.NAME -> key = in.text();
        case Annotation.LONG_VALUE -> content = in.varint();
        case Annotation.DOUBLE_VALUE -> content = in.real();
        case Annotation.STRING_VALUE -> content = in.text();
        default -> in.skip();
      }
    }
    in.leave(outer);
    if (content != null) {
      add(annotations, new RawAnnotation(key, content));
    }
  }

  static <T> void add(List<T> entries, T entry) throws IOException {
    if (entries.size() == MAX_ENTRIES) {
      throw new InvalidProtocolBufferException(
          "a field is repeated over " + MAX_ENTRIES + " times");
    }
    entries.add(entry);
  }
}
