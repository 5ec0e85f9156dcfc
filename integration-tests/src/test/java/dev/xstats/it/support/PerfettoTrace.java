package dev.xstats.it.support;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.zip.GZIPInputStream;

/**
 * A timeline, read with none of the product's code. Reading fails on an unknown field, and on any
 * breach of Perfetto's rules for sequences, interning, tracks, clocks and nesting.
 */
public final class PerfettoTrace {
  private static final int WALL_CLOCK = 1;

  /** A track; {@code name} is that of the process or the thread where it is one. */
  public record Track(long uuid, String name, long parent, long pid, long tid, String unit) {}

  /**
   * A span, an instant or a counter's point. A counter's value is the annotation {@code "="}, a
   * flow id {@code "flow"} and a source line {@code "at"}.
   *
   * @param categories with commas between
   * @param depth how many spans were open round it
   */
  public record Event(
      Track track,
      String name,
      String categories,
      long start,
      long nanos,
      int depth,
      Map<String, Object> notes) {
    /** When it ended. */
    public long end() {
      return start + nanos;
    }

    /** An annotation that is a whole number. */
    public long number(String note) {
      return (Long) notes.get(note);
    }
  }

  private static final class Sequence {
    final Map<String, String> interned = new HashMap<>();
    long defaultTrack;
    long defaultClock;
    long time = -1;

    String lookUp(String table, long iid) {
      String text = interned.get(table + iid);
      require(text != null, "an iid is used before it is defined");
      return text;
    }
  }

  private final Map<Long, Sequence> sequences = new HashMap<>();
  private final Map<Long, Track> tracks = new LinkedHashMap<>();
  private final Set<Long> counterTracks = new HashSet<>();
  private final Set<Long> pids = new HashSet<>();
  private final Map<Long, Deque<Event>> open = new HashMap<>();
  private final Map<Long, Long> lastTimes = new HashMap<>();
  private final List<Event> events = new ArrayList<>();

  /** Reads a trace that ends with a whole packet. */
  public PerfettoTrace(byte[] bytes) throws IOException {
    Proto.packetsOf(bytes).forEach(this::read);
  }

  /** Reads a file, which may lack its ending. */
  public static PerfettoTrace of(Path file) {
    try (InputStream plain = Files.newInputStream(file);
        InputStream in = file.toString().endsWith(".gz") ? new GZIPInputStream(plain) : plain) {
      return new PerfettoTrace(in.readAllBytes());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Reads a file that must have its ending, and no span open. */
  public static PerfettoTrace whole(Path file) {
    PerfettoTrace trace = of(file);
    assertThat(trace.openSpans()).isEmpty();
    assertThat(trace.last().name()).isEqualTo("XStats end");
    return trace;
  }

  private static void require(boolean holds, String breach) {
    if (!holds) {
      throw new AssertionError(breach);
    }
  }

  private void read(Proto packet) {
    long id = packet.number("trusted_packet_sequence_id");
    long flags = packet.number("sequence_flags");
    require(id != 0, "a packet has no sequence");
    require(((flags & 1) != 0) != sequences.containsKey(id), "only a first packet clears state");
    Sequence sequence = sequences.computeIfAbsent(id, unused -> new Sequence());
    if (packet.has("trace_packet_defaults")
        || packet.has("interned_data")
        || packet.has("track_event")) {
      require((flags & 2) != 0, "a packet uses its sequence's state without saying so");
    }
    if (packet.has("trace_packet_defaults")) {
      Proto defaults = packet.child("trace_packet_defaults");
      sequence.defaultClock = defaults.number("timestamp_clock_id");
      sequence.defaultTrack = defaults.child("track_event_defaults").number("track_uuid");
    }
    if (packet.has("interned_data")) {
      intern(packet.child("interned_data"), sequence);
    }
    if (packet.has("clock_snapshot")) {
      setClock(packet.child("clock_snapshot"), sequence);
    } else if (packet.has("track_descriptor")) {
      describe(packet.child("track_descriptor"));
    } else {
      readEvent(packet.child("track_event"), sequence, timeOf(packet, sequence));
    }
  }

  private static void intern(Proto data, Sequence sequence) {
    for (String table :
        List.of("event_categories", "event_names", "debug_annotation_names", "source_locations")) {
      for (Proto entry : data.children(table)) {
        String text =
            table.equals("source_locations")
                ? entry.text("file_name") + ":" + entry.number("line_number")
                : entry.text("name");
        require(entry.number("iid") != 0, "an iid is 0");
        require(sequence.interned.put(table + entry.number("iid"), text) == null, "an iid twice");
      }
    }
  }

  private static void setClock(Proto snapshot, Sequence sequence) {
    List<Proto> clocks = snapshot.children("clocks");
    assertThat(clocks.stream().map(clock -> clock.number("clock_id")).toList())
        .containsExactly((long) WALL_CLOCK, sequence.defaultClock)
        .inOrder();
    require(sequence.defaultClock >= 64 && sequence.defaultClock <= 127, "not a sequence's clock");
    require((Boolean) clocks.get(1).get("is_incremental"), "the clock is not incremental");
    require(snapshot.number("primary_trace_clock") == WALL_CLOCK, "another clock is primary");
    sequence.time = clocks.get(0).number("timestamp");
  }

  private static long timeOf(Proto packet, Sequence sequence) {
    require(packet.has("timestamp") && packet.number("timestamp") >= 0, "an event has no time");
    require(sequence.time > 0, "an event comes before its clock");
    if (packet.has("timestamp_clock_id")) {
      require(packet.number("timestamp_clock_id") == WALL_CLOCK, "an unknown clock");
      return packet.number("timestamp");
    }
    sequence.time += packet.number("timestamp");
    return sequence.time;
  }

  private void describe(Proto track) {
    long uuid = track.number("uuid");
    long parent = track.number("parent_uuid");
    Proto process = track.child("process");
    Proto thread = track.child("thread");
    Proto counter = track.child("counter");
    require(uuid != 0 && !tracks.containsKey(uuid), "a uuid is 0, or is used twice");
    require(parent == 0 || tracks.containsKey(parent), "a track comes before its parent");
    require(!track.has("process") || pids.add(process.number("pid")), "a pid is used twice");
    require(!track.has("thread") || pids.contains(thread.number("pid")), "an unknown pid");
    if (track.has("counter")) {
      counterTracks.add(uuid);
    }
    tracks.put(
        uuid,
        new Track(
            uuid,
            track.text("name") + process.text("process_name") + thread.text("thread_name"),
            parent,
            process.number("pid") + thread.number("pid"),
            thread.number("tid"),
            counter.number("unit") == 3 ? "bytes" : counter.text("unit_name")));
  }

  private void readEvent(Proto event, Sequence sequence, long time) {
    long uuid = event.has("track_uuid") ? event.number("track_uuid") : sequence.defaultTrack;
    long type = event.number("type");
    Track track = tracks.get(uuid);
    require(track != null, "an event comes before its track");
    require(type >= 1 && type <= 4, "an unknown type");
    require((type == 4) == counterTracks.contains(uuid), "a counter and its track disagree");
    Long before = lastTimes.put(uuid, time);
    require(type == 4 || before == null || before <= time, "time falls on a track");
    Deque<Event> stack = open.computeIfAbsent(uuid, unused -> new ArrayDeque<>());
    Map<String, Object> notes = notesOf(event, sequence);
    if (type == 2) {
      require(!stack.isEmpty(), "an end has no begin");
      Event begin = stack.pop();
      notes.putAll(begin.notes);
      events.add(
          new Event(
              track,
              begin.name,
              begin.categories,
              begin.start,
              time - begin.start,
              begin.depth,
              notes));
      return;
    }
    String name =
        event.has("name_iid")
            ? sequence.lookUp("event_names", event.number("name_iid"))
            : event.text("name");
    String categories =
        event.numbers("category_iids").stream()
            .map(iid -> sequence.lookUp("event_categories", iid))
            .collect(Collectors.joining(","));
    Event read =
        new Event(track, type == 4 ? track.name : name, categories, time, 0, stack.size(), notes);
    if (type == 1) {
      stack.push(read);
    } else {
      events.add(read);
    }
  }

  private static Map<String, Object> notesOf(Proto event, Sequence sequence) {
    Map<String, Object> notes = new HashMap<>();
    for (Proto note : event.children("debug_annotations")) {
      String name = sequence.lookUp("debug_annotation_names", note.number("name_iid"));
      putFirst(notes, name, note, "int_value", "double_value", "string_value");
    }
    putFirst(notes, "=", event, "counter_value", "double_counter_value");
    event.numbers("flow_ids").forEach(flow -> notes.put("flow", flow));
    if (event.has("source_location_iid")) {
      notes.put("at", sequence.lookUp("source_locations", event.number("source_location_iid")));
    }
    return notes;
  }

  private static void putFirst(Map<String, Object> notes, String key, Proto of, String... fields) {
    for (String field : fields) {
      if (of.has(field)) {
        notes.putIfAbsent(key, of.get(field));
      }
    }
  }

  /** Every track. */
  public List<Track> tracks() {
    return List.copyOf(tracks.values());
  }

  /** The begins that have no end. */
  public List<Event> openSpans() {
    return open.values().stream().flatMap(Deque::stream).toList();
  }

  /** The events in the order of the file, a span at its end. */
  public List<Event> events() {
    return events;
  }

  /** The last of them. */
  public Event last() {
    return events.get(events.size() - 1);
  }

  /** Those of one name. */
  public List<Event> named(String name) {
    return events.stream().filter(event -> event.name.equals(name)).toList();
  }

  /** The one of that name. */
  public Event only(String name) {
    assertThat(named(name)).hasSize(1);
    return named(name).get(0);
  }
}
