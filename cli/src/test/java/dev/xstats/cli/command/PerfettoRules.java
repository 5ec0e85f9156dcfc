package dev.xstats.cli.command;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnknownFieldSet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Holds a written trace to Perfetto's fields and rules, without the product's reader. */
final class PerfettoRules {
  /** For each flow id, the times of its events. */
  final Map<Long, List<Long>> flows = new HashMap<>();

  /** The text of every interned name, and of every annotation. */
  final Set<String> texts = new HashSet<>();

  /** For each lane of timers, what kind of track its parent is. */
  final List<String> timerParents = new ArrayList<>();

  private final Map<Long, Sequence> sequences = new HashMap<>();
  private final Map<Long, UnknownFieldSet> tracks = new HashMap<>();
  private final Map<Long, Integer> depths = new HashMap<>();
  private final Map<Long, Long> spanTimes = new HashMap<>();
  private final Set<String> osIds = new HashSet<>();

  private static final class Sequence {
    final Set<String> iids = new HashSet<>();
    long track;
    long time;
  }

  private PerfettoRules() {}

  static PerfettoRules check(Path file) throws IOException {
    PerfettoRules rules = new PerfettoRules();
    UnknownFieldSet trace = UnknownFieldSet.parseFrom(Files.readAllBytes(file));
    assertThat(trace.asMap().keySet()).containsExactly(1);
    for (UnknownFieldSet packet : all(trace, 1, 6, 8, 10, 11, 12, 13, 58, 59, 60, 87)) {
      rules.checkPacket(packet);
    }
    assertThat(Set.copyOf(rules.depths.values())).containsExactly(0);
    return rules;
  }

  /** The messages of a field, which may have only the known fields. */
  private static List<UnknownFieldSet> all(UnknownFieldSet outer, int field, Integer... known)
      throws IOException {
    List<UnknownFieldSet> messages = new ArrayList<>();
    for (ByteString bytes : outer.getField(field).getLengthDelimitedList()) {
      UnknownFieldSet message = UnknownFieldSet.parseFrom(bytes);
      assertThat(List.of(known)).containsAtLeastElementsIn(message.asMap().keySet());
      messages.add(message);
    }
    return messages;
  }

  private static long number(UnknownFieldSet message, int field) {
    return message.hasField(field) ? message.getField(field).getVarintList().get(0) : 0;
  }

  private void checkPacket(UnknownFieldSet packet) throws IOException {
    long id = number(packet, 10);
    assertThat(id).isNotEqualTo(0);
    assertThat(number(packet, 13)).isEqualTo(sequences.containsKey(id) ? 2 : 3);
    Sequence sequence = sequences.computeIfAbsent(id, absent -> new Sequence());
    for (UnknownFieldSet snapshot : all(packet, 6, 1, 2)) {
      List<UnknownFieldSet> clocks = all(snapshot, 1, 1, 2, 3);
      assertThat(number(snapshot, 2)).isEqualTo(1);
      assertThat(clocks.stream().map(clock -> number(clock, 1) + " " + number(clock, 3)).toList())
          .containsExactly("1 0", "64 1");
      sequence.time = number(clocks.get(0), 2);
      assertThat(number(clocks.get(1), 2)).isEqualTo(sequence.time);
    }
    for (UnknownFieldSet defaults : all(packet, 59, 11, 58)) {
      assertThat(number(defaults, 58)).isEqualTo(64);
      sequence.track = number(all(defaults, 11, 11).get(0), 11);
    }
    for (UnknownFieldSet interned : all(packet, 12, 1, 2, 3, 4)) {
      for (int table : interned.asMap().keySet()) {
        for (UnknownFieldSet entry : all(interned, table, 1, 2, 4)) {
          assertThat(number(entry, 1)).isNotEqualTo(0);
          assertThat(sequence.iids.add(table + " " + number(entry, 1))).isTrue();
          texts.add(entry.getField(2).getLengthDelimitedList().get(0).toStringUtf8());
        }
      }
    }
    for (UnknownFieldSet track : all(packet, 60, 1, 2, 3, 4, 5, 8, 14)) {
      checkTrack(track);
    }
    for (UnknownFieldSet event : all(packet, 11, 3, 4, 9, 10, 11, 23, 30, 34, 44, 47)) {
      boolean absolute = number(packet, 58) == 1;
      assertThat(number(packet, 8)).isAtLeast(0);
      sequence.time += absolute ? 0 : number(packet, 8);
      checkEvent(event, sequence, absolute ? number(packet, 8) : sequence.time);
    }
  }

  private void checkTrack(UnknownFieldSet track) throws IOException {
    assertThat(number(track, 1)).isNotEqualTo(0);
    assertThat(tracks.put(number(track, 1), track)).isNull();
    if (track.hasField(5)) {
      assertThat(tracks).containsKey(number(track, 5));
    }
    if (track.getField(2).getLengthDelimitedList().contains(ByteString.copyFromUtf8("timers"))) {
      UnknownFieldSet parent = tracks.get(number(track, 5));
      timerParents.add(parent.hasField(3) ? "process" : parent.hasField(4) ? "thread" : "lane");
    }
    for (UnknownFieldSet process : all(track, 3, 1, 6)) {
      assertThat(osIds.add("pid " + number(process, 1))).isTrue();
    }
    for (UnknownFieldSet thread : all(track, 4, 1, 2, 5)) {
      assertThat(osIds).contains("pid " + number(thread, 1));
      assertThat(osIds.add("tid " + number(thread, 2))).isTrue();
    }
    assertThat(all(track, 8, 3, 6).size()).isAtMost(1);
  }

  private void checkEvent(UnknownFieldSet event, Sequence sequence, long time) throws IOException {
    long track = event.hasField(11) ? number(event, 11) : sequence.track;
    long type = number(event, 9);
    assertThat(tracks.get(track).hasField(8)).isEqualTo(type == 4);
    Map.of(3, 1, 10, 2, 34, 4)
        .forEach(
            (field, table) ->
                event
                    .getField(field)
                    .getVarintList()
                    .forEach(iid -> assertThat(sequence.iids).contains(table + " " + iid)));
    for (UnknownFieldSet annotation : all(event, 4, 1, 4, 5, 6)) {
      assertThat(sequence.iids).contains("3 " + number(annotation, 1));
      annotation.getField(6).getLengthDelimitedList().forEach(t -> texts.add(t.toStringUtf8()));
    }
    if (type <= 2) {
      assertThat(depths.merge(track, type == 1 ? 1 : -1, Integer::sum)).isAtLeast(0);
      assertWithMessage("spans nest").that(time).isAtLeast(spanTimes.getOrDefault(track, 0L));
      spanTimes.put(track, time);
    }
    for (long flow : event.getField(47).getFixed64List()) {
      flows.computeIfAbsent(flow, absent -> new ArrayList<>()).add(time - TimelineFile.ORIGIN);
    }
  }
}
