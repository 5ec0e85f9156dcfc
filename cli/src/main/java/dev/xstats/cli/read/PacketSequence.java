package dev.xstats.cli.read;

import dev.xstats.cli.model.BadInputException;
import dev.xstats.cli.model.EventDetails;
import dev.xstats.cli.model.EventDetails.Argument;
import dev.xstats.cli.model.HeapBudget;
import dev.xstats.cli.model.Position;
import dev.xstats.cli.model.SpanKind;
import dev.xstats.cli.model.SpanName;
import dev.xstats.output.PerfettoFormat;
import dev.xstats.output.PerfettoFormat.Interned;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The state that the packets of one Perfetto sequence share, a clock and interned names, by which
 * their events are decoded.
 */
final class PacketSequence {
  private static final int OWN_BYTES = 512;
  private static final Map<String, SpanKind> KINDS =
      Arrays.stream(SpanKind.values()).collect(Collectors.toMap(SpanKind::word, kind -> kind));

  /**
   * The annotations that are not passed on as arguments, since the listener gets them in other
   * ways.
   */
  private static final Set<String> STRUCTURE =
      Set.of(
          PerfettoFormat.CARRIED,
          PerfettoFormat.UNFINISHED,
          PerfettoFormat.CONTINUED,
          PerfettoFormat.LINK,
          PerfettoFormat.BYTES);

  private final TimelineContext context;
  private final List<Map<Object, Name>> tables = new ArrayList<>();
  private long weight;
  private long clockTime;
  private long defaultClock;
  private long defaultTrack;

  PacketSequence(TimelineContext context) {
    this.context = context;
    context.budget.take(OWN_BYTES);
    for (int table = 0; table < Interned.LOCATIONS; table++) {
      tables.add(new HashMap<>());
    }
  }

  long defaultTrack() {
    return defaultTrack;
  }

  /** Takes in what a packet defines, and returns its time. */
  long advance(TracePacket packet) {
    if ((packet.flags & PerfettoFormat.Packet.STATE_CLEARED) != 0) {
      clear();
    }
    if (packet.defaults != null) {
      defaultClock = packet.defaults.clock();
      defaultTrack = packet.defaults.track();
    }
    for (int i = 0; i < packet.interned.size(); i++) {
      define(packet.interned.get(i));
    }
    if (packet.sequenceClockTime != null) {
      clockTime = packet.sequenceClockTime;
      return clockTime;
    }
    if ((packet.clock != 0 ? packet.clock : defaultClock) != PerfettoFormat.SEQUENCE_CLOCK) {
      return packet.timestamp;
    }
    clockTime += packet.timestamp;
    return clockTime;
  }

  void close() {
    clear();
    context.budget.giveBack(OWN_BYTES);
  }

  String name(TrackEvent event) {
    return text(Interned.EVENT_NAMES, event.name);
  }

  SpanName spanName(TrackEvent event, SpanKind kindWithNoWord) {
    SpanKind kind = kindWithNoWord;
    for (int i = 0; i < event.categories.size(); i++) {
      kind = KINDS.getOrDefault(text(Interned.CATEGORIES, event.categories.get(i)), kind);
    }
    if (event.name instanceof String text) {
      return context.name(kind, text);
    }
    Name name = find(Interned.EVENT_NAMES, event.name);
    if (name.span == null || name.span.kind() != kind) {
      name.span = context.name(kind, name.text);
    }
    return name.span;
  }

  boolean hasCategory(TrackEvent event, String word) {
    for (int i = 0; i < event.categories.size(); i++) {
      if (text(Interned.CATEGORIES, event.categories.get(i)).equals(word)) {
        return true;
      }
    }
    return false;
  }

  /** The whole number that an annotation holds. */
  long annotation(TrackEvent event, String name, long ifAbsent) {
    for (int i = 0; i < event.annotations.size(); i++) {
      TrackEvent.RawAnnotation annotation = event.annotations.get(i);
      if (annotation.value() instanceof Long value
          && text(Interned.ANNOTATION_NAMES, annotation.name()).equals(name)) {
        return value;
      }
    }
    return ifAbsent;
  }

  List<Argument> arguments(TrackEvent event) {
    List<Argument> arguments = new ArrayList<>(event.annotations.size());
    for (TrackEvent.RawAnnotation annotation : event.annotations) {
      String name = text(Interned.ANNOTATION_NAMES, annotation.name());
      if (!STRUCTURE.contains(name)) {
        arguments.add(new Argument(name, annotation.value()));
      }
    }
    return arguments;
  }

  EventDetails details(TrackEvent event) {
    boolean continued = annotation(event, PerfettoFormat.CONTINUED, 0) != 0;
    long cpuNanos = event.threadMicros < 0 ? -1 : event.threadMicros * 1000;
    if (!context.listener.wantsDetails()) {
      return event.firstFlow != 0 || (event.annotations.isEmpty() && cpuNanos < 0)
          ? EventDetails.NONE
          : new EventDetails(List.of(), null, arguments(event), continued, cpuNanos);
    }
    List<String> categories = new ArrayList<>(event.categories.size());
    event.categories.forEach(category -> categories.add(text(Interned.CATEGORIES, category)));
    Name location = tables.get(Interned.LOCATIONS - 1).get(event.location);
    Position position = location == null ? null : new Position(location.text, location.line);
    return new EventDetails(categories, position, arguments(event), continued, cpuNanos);
  }

  private void clear() {
    tables.forEach(Map::clear);
    context.budget.giveBack(weight);
    weight = 0;
    defaultClock = 0;
    defaultTrack = 0;
  }

  private void define(TracePacket.Entry entry) {
    Name old = tables.get(entry.table() - 1).put(entry.iid(), new Name(entry.text(), entry.line()));
    long more =
        HeapBudget.entryWith(entry.text()) - (old == null ? 0 : HeapBudget.entryWith(old.text));
    weight += more;
    context.budget.take(more);
  }

  private String text(int table, Object textOrId) {
    return textOrId instanceof String text ? text : find(table, textOrId).text;
  }

  private Name find(int table, Object id) {
    Name name = tables.get(table - 1).get(id);
    if (name == null) {
      throw new BadInputException("the file is damaged: name " + id + " was never defined");
    }
    return name;
  }

  private static final class Name {
    final String text;
    final long line;
    @Nullable SpanName span;

    Name(String text, long line) {
      this.text = text;
      this.line = line;
    }
  }
}
