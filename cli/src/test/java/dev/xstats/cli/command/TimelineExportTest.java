package dev.xstats.cli.command;

import static com.google.common.truth.Truth.assertThat;
import static dev.xstats.cli.command.Timelines.MS;
import static dev.xstats.cli.command.Timelines.US;
import static dev.xstats.cli.command.Timelines.report;

import dev.xstats.cli.model.EventDetails;
import dev.xstats.cli.model.HeapBudget;
import dev.xstats.cli.model.SpanName;
import dev.xstats.cli.model.TimelineListener;
import dev.xstats.cli.model.TimelineThread;
import dev.xstats.cli.read.TimelineFinder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

class TimelineExportTest {
  @TempDir Path folder;

  private Path convert(String format, String name, Path input) {
    Path output = folder.resolve(name);
    assertThat(report("--to", format, "-o", output, input)).isEmpty();
    return output;
  }

  private Path job() throws IOException {
    return Timelines.writeJob(folder.resolve("run"));
  }

  /** The events of a JSON export, with arguments beside the other members, and numbers as text. */
  private static List<Map<String, String>> events(Path file) {
    List<Map<String, String>> events = new ArrayList<>();
    try (JsonParser json = new JsonFactory().createParser(ObjectReadContext.empty(), file)) {
      for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
        int depth = json.streamReadContext().getNestingDepth();
        if (token == JsonToken.START_OBJECT && depth == 3) {
          events.add(new HashMap<>());
        } else if (token.isScalarValue() && depth >= 3) {
          String key = (depth > 3 ? "args." : "") + json.currentName();
          events.get(events.size() - 1).put(key, json.getString());
        }
      }
    }
    return events;
  }

  private static List<String> pick(Path file, String phases, String... members) {
    return events(file).stream()
        .filter(event -> phases.contains(event.get("ph")))
        .map(event -> String.join(" ", List.of(members).stream().map(event::get).toList()))
        .toList();
  }

  /** Every span and end of a link, with its thread and its times in whole microseconds. */
  private static List<String> contents(Path input, long origin) {
    List<String> found = new ArrayList<>();
    TimelineListener listener =
        new TimelineListener() {
          final Map<TimelineThread, Deque<String>> stacks = new HashMap<>();

          String at(TimelineThread thread, long time) {
            return " " + thread.rank() + ":" + thread.id() + "@" + (time - origin) / US;
          }

          @Override
          public void begin(TimelineThread thread, long time, SpanName name, EventDetails details) {
            Deque<String> stack = stacks.computeIfAbsent(thread, absent -> new ArrayDeque<>());
            stack.push(name + " at depth " + stack.size() + at(thread, time));
          }

          @Override
          public void end(
              TimelineThread thread, long time, boolean finished, EventDetails details) {
            found.add(stacks.get(thread).pop() + at(thread, time));
          }

          @Override
          public void overlap(
              TimelineThread thread,
              long from,
              long to,
              boolean done,
              SpanName name,
              EventDetails d) {
            found.add(name + at(thread, from) + at(thread, to));
          }

          @Override
          public void send(
              TimelineThread thread, long time, long link, long bytes, EventDetails d) {
            found.add("send " + bytes + at(thread, time));
          }

          @Override
          public void receive(TimelineThread thread, long time, long link, EventDetails details) {
            found.add("receive" + at(thread, time));
          }
        };
    TimelineFinder.find(List.of(input.toString()), notice -> {})
        .read(listener, HeapBudget.forThisHeap(), notice -> {}, bytes -> {});
    return found.stream().sorted().toList();
  }

  private static TimelineFile randomRun(Random random) {
    TimelineFile file = new TimelineFile(0, 1);
    for (int id = 1; id <= 3; id++) {
      TimelineFile.Track thread = file.thread(id, "t" + id).send(0, id, id);
      long time = 0;
      int depth = 0;
      for (int step = 0; step < 100 || depth > 0; step++) {
        time += random.nextInt(3) * (long) random.nextInt(1500);
        switch (step < 100 ? random.nextInt(depth > 0 ? 8 : 6) : 7) {
          case 0, 1 -> thread.begin(time, random.nextBoolean() ? "H" : "task", "f" + depth++ % 3);
          case 2 -> thread.begin(time, "idle", "idle", "depth", depth++);
          case 3 -> thread.receive(time, 1 + random.nextInt(3));
          case 4 -> thread.timers().timer(random.nextLong(time + 1), time, "T");
          case 5 -> thread.begin(time, "pause", "waiting for the XStats writer").end(time);
          default -> {
            thread.end(time);
            depth--;
          }
        }
      }
    }
    return file.end();
  }

  @ParameterizedTest
  @CsvSource({"perfetto, all.pftrace", "perfetto, all.pftrace.gz", "projections, set"})
  void aConversionGivesTheSameReportAndSoDoesTheNext(String format, String name)
      throws IOException {
    Path once = convert(format, name, job());
    assertThat(report("--top", 99, "--outliers", 9, once))
        .isEqualTo(report("--top", 99, "--outliers", 9, job()));
    assertThat(report(convert("perfetto", "again", once))).isEqualTo(report(job()));
  }

  @Test
  void everySpanOfARandomRunKeepsItsTimesToTheMicrosecond() throws IOException {
    for (int seed = 0; seed < 10; seed++) {
      Path run = randomRun(new Random(seed)).write(folder.resolve("run"));
      List<String> expected = contents(run, TimelineFile.ORIGIN);
      assertThat(expected.size()).isGreaterThan(150);
      Path set = convert("projections", "set", run);
      ProjectionsRules.check(set);
      assertThat(contents(set, 0)).isEqualTo(expected);
      Path merged = convert("perfetto", "all", run);
      PerfettoRules.check(merged);
      assertThat(contents(merged, TimelineFile.ORIGIN)).isEqualTo(expected);
    }
  }

  @Test
  void aMergeGivesEachReceiveOfABroadcastAnArrowFromTheSender() throws IOException {
    PerfettoRules merged = PerfettoRules.check(convert("perfetto", "all", job()));
    assertThat(merged.flows.values().stream().map(at -> at.stream().sorted().toList()).toList())
        .containsExactly(
            List.of(20 * US, 25 * US),
            List.of(20 * US, 50 * US),
            List.of(20 * US, 50 * US),
            List.of(55 * US, 80 * US),
            List.of(56 * US));
  }

  @Test
  void ranksThatAreMergedApartStillLinkUp() throws IOException {
    Path halves = Files.createDirectory(folder.resolve("halves"));
    for (String rank : List.of("0.pftrace", "1.pftrace")) {
      Timelines.run("--to", "perfetto", "-o", halves.resolve(rank), job().resolve(rank));
    }
    assertThat(report(halves)).isEqualTo(report(job()));
  }

  @Test
  void annotationsAndCategoriesAreKept() throws IOException {
    TimelineFile file = new TimelineFile(0, 1);
    file.thread(1, "main").begin(0, "Q", "f", "instance", "eth0").end(1);
    Path run = file.end().write(folder);
    assertThat(PerfettoRules.check(convert("perfetto", "all", run)).texts)
        .containsAtLeast("Q", "instance", "eth0");
    assertThat(pick(convert("json", "all.json", run), "B", "cat", "args.instance"))
        .containsExactly("Q eth0");
  }

  @Test
  void jsonHasTimersCountersMarksAndArrows() throws IOException {
    Path json = convert("json", "all.json", job());
    assertThat(pick(json, "be", "name", "id", "ts"))
        .containsAtLeast(
            "Net.A 0x1 0.000", "Net.A 0x1 10000.000", "Net.B 0x2 5000.000", "Net.B 0x2 20000.000");
    assertThat(pick(json, "C", "name", "args.value", "args.bytes"))
        .containsExactly("depth 1.0E10 null", "heap used null 8589934592");
    assertThat(pick(json, "i", "name")).contains("check\npoint");
    assertThat(pick(json, "M", "pid", "tid", "args.name"))
        .containsAtLeast("1 1 main", "1 33 wörker \"1\"", "1 35 virtual threads", "2 2 main");
    List<String> starts = pick(json, "s", "id");
    assertThat(starts).containsNoDuplicates();
    assertThat(pick(json, "f", "id")).hasSize(4);
    assertThat(pick(json, "f", "id")).containsNoDuplicates();
    assertThat(starts).containsAtLeastElementsIn(pick(json, "f", "id"));
  }

  @Test
  void spansFortyNanosecondsApartStaySoAsDoubles() throws IOException {
    long day = 86_400_000 * MS;
    TimelineFile file = new TimelineFile(0, 1);
    file.thread(1, "main").call(day, day + 100, "a").call(day + 140, day + 200, "b");
    List<Double> times =
        pick(convert("json", "all.json", file.end().write(folder)), "BE", "ts").stream()
            .map(Double::valueOf)
            .toList();
    assertThat((times.get(2) - times.get(1)) * 1000).isWithin(0.1).of(40);
  }

  @Test
  void projectionsSplitsACallerAroundItsCallees() throws IOException {
    TimelineFile file = new TimelineFile(0, 1);
    TimelineFile.Track main = file.thread(1, "main").begin(0, "void a.B.outer()");
    main.send(US, 1, 64).begin(2 * US, "inner").receive(2 * US, 1).end(5 * US).end(9 * US);
    main.value(9 * US, "x", 1e10).value(9 * US, "x", Double.NaN);
    Path set = folder.resolve("set");
    assertThat(Timelines.run("--to", "projections", "-o", set, file.end().write(folder)).err())
        .contains("left out 1 values that are NaN or infinite");
    assertThat(Files.readString(set.resolve("timeline.0.log")))
        .isEqualTo(
            """
            PROJECTIONS-RECORD 10
            6 0
            2 4 1 0 -1 0 0 0 0 0 0 0 0
            1 4 2 1 0 0 64 0
            3 4 1 2 -1 0 0 0 1
            2 4 2 2 0 0 64 0 0 0 0 0 0
            3 4 2 5 0 0 64 0
            2 4 1 5 -1 0 0 0 0 0 0 0 0 1
            3 4 1 9 -1 0 0 0
            32 9 -1 10000000000 0 0
            7 9
            """);
    assertThat(Files.readAllLines(set.resolve("timeline.sts")))
        .containsAtLeast("CHARE 1 \"a.B\" -1", "ENTRY CHARE 1 \"outer()\" 1 0", "STAT 0 x");
  }

  @Test
  void aSetReplacesAnEarlierOneButNothingElse() throws IOException {
    Path set = convert("projections", "set", job());
    ProjectionsRules.check(set);
    assertThat(Timelines.run("--to", "projections", "-o", set, set).err())
        .contains("the input is in this folder");
    Timelines.run("--to", "projections", "-o", set, job().resolve("1.pftrace"));
    ProjectionsRules.check(set);
    Files.writeString(set.resolve("notes.txt"), "mine");
    assertThat(Timelines.run("--to", "projections", "-o", set, job()).err())
        .contains("needs a folder of its own");
    assertThat(Files.exists(set.resolve("timeline.sts"))).isTrue();
  }

  @Test
  void badInputLeavesAnEarlierResultAlone() throws IOException {
    Path result = Files.writeString(folder.resolve("all.json"), "earlier");
    Path bad = Files.writeString(folder.resolve("bad"), "not a timeline");
    assertThat(Timelines.run("--to", "json", "-o", result, bad).status()).isEqualTo(1);
    assertThat(Files.readString(result)).isEqualTo("earlier");
    Path rank = job().resolve("0.pftrace");
    assertThat(Timelines.run("--to", "perfetto", "-o", rank, job()).status()).isEqualTo(2);
  }

  @Test
  void theTimersOfVirtualThreadsStayUnderTheProcess() throws IOException {
    Path merged = convert("perfetto", "all.pftrace", job());
    assertThat(PerfettoRules.check(merged).timerParents)
        .containsExactly("thread", "thread", "process");
  }
}
