package dev.xstats.it;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.common.collect.Range;
import com.google.protobuf.CodedInputStream;
import dev.xstats.it.programs.Timelines;
import dev.xstats.it.support.Built;
import dev.xstats.it.support.Command;
import dev.xstats.it.support.Outcome;
import dev.xstats.it.support.PerfettoTrace;
import dev.xstats.it.support.PerfettoTrace.Event;
import dev.xstats.it.support.PerfettoTrace.Track;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a real JVM writes to its timeline. Every file is checked against Perfetto's rules. */
@Execution(ExecutionMode.CONCURRENT)
class TimelineFileIT {
  private static final String TABLES = "dev.xstats.it.programs.";
  private static final String PAUSE = "waiting for the XStats writer";

  @TempDir Path folder;

  private Command program(String... arguments) {
    return Built.program(folder, Timelines.class, arguments)
        .env("XSTATS_TIMELINEFILE", "t.pftrace");
  }

  private PerfettoTrace whole() {
    return whole("t.pftrace");
  }

  private PerfettoTrace whole(String name) {
    return PerfettoTrace.whole(folder.resolve(name));
  }

  private List<String> files() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.map(file -> file.getFileName().toString()).toList();
    }
  }

  private static String summary(Event event) {
    Map<String, Object> notes = new TreeMap<>(event.notes());
    notes.remove("at");
    return event.name().replace(TABLES, "") + " (" + event.categories() + ") " + notes;
  }

  @ParameterizedTest
  @CsvSource({"t.pftrace, stream, off", "a/T.GZ.gz, Ring, profile"})
  void everyKindOfEventIsWritten(String name, String mode, String profile) {
    long before = System.currentTimeMillis() * 1_000_000;
    program("everything")
        .env("XSTATS_TIMELINEFILE", name)
        .env("XSTATS_TIMELINEMODE", mode)
        .env("XSTATS_PROFILEDIR", profile)
        .run()
        .quietOut();
    PerfettoTrace trace = whole(name);
    assertThat(trace.events().stream().map(TimelineFileIT::summary).toList())
        .containsAtLeast(
            "outer (H) {unfinished=1}",
            "woven (W) {}",
            "send (A,send) {bytes=4096, flow=1}",
            "receive (A,receive) {flow=1}",
            "receive (A,receive) {flow=1}",
            "idle (idle) {}",
            "é €\n😀 (H,mark) {}",
            "queue depth (Q,value) {==-9223372036854775808}",
            "load (Q,value) {==0.25}",
            "message size (H,value) {==12.5}",
            "phase 2 (U,message) {}",
            "Server.SENT (A,count) {amount=3}",
            "Server.REQUEST{GET} (A,count) {}",
            "Server.SIZE (P,value) {==-7, peer=5}",
            "Server.BUFFER (M,value) {==100}",
            "Server.ROWS{PUT @eth0} (P,value) {==9}",
            "Server.SERVE{GET} (T,timer) {instance=eth0}",
            "io (task) {}",
            "io (task) {}",
            "inner (G) {}",
            "XStats end (xstats) {dropped=0, overwritten=0}");
    assertThat(trace.events()).hasSize(23);
    assertThat(trace.only("XStats start").notes())
        .containsAtLeast(
            "format", 1L, "rank", 0L, "size", 1L, "mode", mode.toLowerCase(Locale.ROOT));
    assertThat(trace.only("outer").start())
        .isIn(Range.closed(before, System.currentTimeMillis() * 1_000_000));
    assertThat(trace.only("heap used").number("=")).isGreaterThan(100_000);
    assertThat(trace.only(TABLES + "Server.BUFFER").track().unit()).isEqualTo("bytes");
    assertThat(trace.only(TABLES + "Server.SERVE{GET}").nanos()).isEqualTo(1234);
    assertThat((String) trace.only("phase 2").notes().get("at")).matches("Timelines.java:\\d+");
    assertThat(trace.only("send").depth()).isEqualTo(2);
    assertThat(trace.only("é €\n😀").depth()).isEqualTo(2);
    assertThat(trace.only("inner").depth()).isEqualTo(1);
    assertThat(trace.named("receive").stream().map(event -> event.track().name()).toList())
        .containsExactly("first", "second");
    assertThat(Files.exists(folder.resolve("profile/profile.0.0.0")))
        .isEqualTo(profile.equals("profile"));
  }

  @Test
  void overlappingTimersKeepTheirTimesToTheNanosecond() {
    List<Long> counted =
        program("timers")
            .env("XSTATS_STATSMASK", "all")
            .run()
            .quietOut()
            .lines()
            .map(Long::valueOf)
            .toList();
    PerfettoTrace trace = whole();
    Event a = trace.only(TABLES + "Rows.WAIT");
    Event b = trace.only(TABLES + "Wire.BARRIER_WAIT");
    Event c = trace.only(TABLES + "Server.LATENCY");
    assertThat(List.of(a.nanos(), b.nanos(), c.nanos())).isEqualTo(counted);
    assertThat(
            List.of(
                a.start(),
                b.start(),
                c.start(),
                trace.only("all running").start(),
                a.end(),
                trace.only("A stopped").start(),
                b.end(),
                c.end()))
        .isInOrder();
    assertThat(a.track()).isNotEqualTo(b.track());
    assertThat(a.track().parent()).isEqualTo(b.track().parent());
    assertThat(c.track().parent()).isNotEqualTo(a.track().parent());
    assertThat(trace.only(TABLES + "Server.LOOKUP").nanos()).isEqualTo(3_600_000_000_000L);
  }

  @Test
  void aTaskThatOutlivesACallIsSplit() {
    program("interleaved").run().quietOut();
    List<Event> events =
        whole().events().stream().filter(event -> !event.categories().equals("xstats")).toList();
    assertThat(events.stream().map(TimelineFileIT::summary).toList())
        .containsExactly(
            "actor (task) {}", "outer (H) {}", "actor (task) {continued=1}", "actor (task) {}")
        .inOrder();
    assertThat(events.get(2).start()).isEqualTo(events.get(0).end());
  }

  @Test
  void theMasksChooseWhatIsWrittenUntilShutdown() {
    assertThat(program("masks").run().quietOut().lines().toList())
        .containsExactly("true", "false", "false")
        .inOrder();
    String count = TABLES + "Wire.AM_REQUEST";
    assertThat(whole().events().stream().map(Event::name).toList())
        .containsExactly(
            "XStats start",
            "inner",
            "A before",
            "B before",
            "U before",
            "send",
            count,
            "outer",
            "A after",
            "U after",
            count,
            "outer",
            "XStats end")
        .inOrder();
  }

  @Test
  void aTextTraceBesideItHasNoneOfItsOwnEvents() throws IOException {
    program("masks").env("XSTATS_TRACEFILE", "t.txt").run().quietOut();
    String text = Files.readString(folder.resolve("t.txt"));
    assertThat(text.lines().filter(line -> line.matches(".*s>.* \\([A-H]\\) .*")).toList())
        .hasSize(2);
    assertThat(text).doesNotContain("dropped");
    assertThat(whole().named("outer")).hasSize(2);
  }

  @Test
  void ranksCanBeJoinedWithTheirLinksIntact() throws IOException {
    String link = "0";
    ByteArrayOutputStream joined = new ByteArrayOutputStream();
    for (int rank : List.of(1, 0, 2)) {
      link =
          program("rank", link)
              .env("XSTATS_RANK", rank)
              .env("XSTATS_SIZE", 3)
              .env("XSTATS_TRACENODES", "0-1")
              .run()
              .quietOut()
              .strip();
    }
    assertThat(link).isEqualTo("0");
    assertThat(files()).containsExactly("t.0.pftrace", "t.1.pftrace");
    for (String name : files()) {
      joined.write(Files.readAllBytes(folder.resolve(name)));
    }
    PerfettoTrace trace = new PerfettoTrace(joined.toByteArray());
    Event receive = trace.only("receive");
    List<Event> sends =
        trace.named("send").stream()
            .filter(send -> send.number("flow") == receive.number("flow"))
            .toList();
    assertThat(sends).hasSize(1);
    assertThat(sends.get(0).start()).isLessThan(receive.start());
    assertThat(sends.get(0).track().pid()).isEqualTo(2);
    assertThat(receive.track().pid()).isEqualTo(1);
    assertThat(sends.get(0).track().tid()).isNotEqualTo(receive.track().tid());
  }

  @Test
  void aHaltedJvmLeavesAFileThatCanBeCutAfterAnyPacket() throws IOException {
    assertThat(program("halt").run().status()).isEqualTo(9);
    byte[] bytes = Files.readAllBytes(folder.resolve("t.pftrace"));
    PerfettoTrace trace = new PerfettoTrace(bytes);
    assertThat(trace.named("inner")).hasSize(10);
    assertThat(trace.openSpans().stream().map(Event::name).toList()).containsExactly("outer");
    assertThat(trace.named("XStats end")).isEmpty();
    CodedInputStream packets = CodedInputStream.newInstance(bytes);
    while (!packets.isAtEnd()) {
      packets.skipField(packets.readTag());
      int end = packets.getTotalBytesRead();
      List<Event> read = new PerfettoTrace(Arrays.copyOf(bytes, end)).events();
      assertThat(read).isEqualTo(trace.events().subList(0, read.size()));
      assertThrows(IOException.class, () -> new PerfettoTrace(Arrays.copyOf(bytes, end - 1)));
    }
  }

  @Test
  void eachDumpOfARingStandsAlone() throws IOException {
    program("ring")
        .env("XSTATS_TIMELINEMODE", "ring")
        .env("XSTATS_BUFFERSIZE", "1M")
        .run()
        .quietOut();
    assertThat(files()).containsExactly("t.pftrace", "dump1.pftrace", "dump2.pftrace");
    long outerStart = whole().only("outer").start();
    for (int dump = 1; dump <= 2; dump++) {
      PerfettoTrace trace = whole("dump" + dump + ".pftrace");
      assertThat(trace.only("outer").start()).isEqualTo(outerStart);
      assertThat(trace.only("outer").notes()).containsExactly("unfinished", 1L);
      assertThat(trace.only("dump " + dump).track().name()).isEqualTo("main");
      assertThat(trace.named("overwritten")).isEmpty();
      assertThat(trace.only("XStats overwritten").start())
          .isIn(Range.openClosed(outerStart, trace.named("inner").get(1).start()));
      long kept = trace.named("inner").size();
      assertThat(kept * 80).isIn(Range.closed(700L << 10, 768L << 10));
      assertThat(trace.last().number("dropped")).isEqualTo(0);
      // Besides the spans, each dump has overwritten one mark more.
      assertThat(trace.last().number("overwritten"))
          .isEqualTo(dump * (Timelines.RING_SPANS + 1L) - 2 * kept);
    }
  }

  @Test
  void aDumpAfterTheEndLeavesTheFileAlone() {
    assertThat(program("dumps").env("XSTATS_TIMELINEMODE", "ring").run().quietOut().strip())
        .isEqualTo("false");
  }

  @ParameterizedTest
  @ValueSource(strings = {"ring", "stream"})
  void aPipeThatNobodyReadsHoldsUpNeitherDumpNorShutdown(String mode) {
    new Command(folder, Built.needProgram("mkfifo"), "t.pftrace").run().quietOut();
    Outcome outcome = program("dumps").env("XSTATS_TIMELINEMODE", mode).run().succeeded();
    assertThat(outcome.out().strip()).isEqualTo("false");
    assertThat(outcome.onlyWarning()).contains("made no progress for 2 s");
  }

  @Test
  void aWaitForTheWriterIsASpanAndLosesNothing() throws IOException {
    assertThat(program("blocked").env("XSTATS_BUFFERSIZE", "64k").run().quietOut().strip())
        .isEqualTo("0");
    PerfettoTrace trace = whole();
    assertThat(trace.named("inner")).hasSize(Timelines.SPANS);
    Event pause = trace.named(PAUSE).get(0);
    assertThat(pause.categories()).isEqualTo("pause");
    assertThat(pause.track().name()).isEqualTo("main");
    assertThat(pause.nanos()).isGreaterThan(0);
    assertThat(Files.size(folder.resolve("t.pftrace"))).isLessThan(40L * Timelines.SPANS);
  }

  @ParameterizedTest
  @ValueSource(strings = {"XSTATS_OVERFLOW=drop", "XSTATS_TIMELINEMODE=ring"})
  void whatIsDroppedIsCountedAndTheRestStillNests(String setting) {
    String[] parts = setting.split("=", -1);
    Outcome outcome =
        program("blocked").env("XSTATS_BUFFERSIZE", "64k").env(parts[0], parts[1]).run();
    assertThat(outcome.succeeded().onlyWarning()).contains("buffers are full");
    PerfettoTrace trace = whole();
    assertThat(trace.named(PAUSE)).isEmpty();
    assertThat(trace.only("outer").notes()).isEmpty();
    long written = 0;
    for (Event inner : trace.named("inner")) {
      assertThat(inner.depth()).isEqualTo(1);
      written += inner.notes().containsKey("unfinished") ? 1 : 2;
    }
    long dropped = trace.last().number("dropped");
    long overwritten = trace.last().number("overwritten");
    assertThat(dropped).isAtLeast(1000);
    // A ring that is full has overwritten the program's one message too.
    assertThat(written + dropped + Math.max(overwritten - 1, 0)).isEqualTo(2 * Timelines.SPANS);
  }

  @Test
  void virtualThreadsShareAFewLanes() {
    Built.needJdk(21);
    program("threads", "virtual", "4000").run().quietOut();
    PerfettoTrace trace = whole();
    List<Event> calls = trace.named("outer");
    assertThat(calls.stream().map(call -> call.number("thread")).distinct().count())
        .isEqualTo(4000);
    assertThat(trace.named("idle").stream().map(Event::depth).distinct().toList())
        .containsExactly(1);
    assertThat(trace.named(TABLES + "Rows.WAIT")).hasSize(4000);
    assertThat(calls.stream().map(call -> call.track().name()).distinct().toList())
        .containsExactly("virtual threads");
    assertThat(trace.tracks().size()).isLessThan(1500);
  }

  @Test
  void eachOfManyShortThreadsHasOneTrack() {
    program("threads", "platform", "2400").run().quietOut();
    PerfettoTrace trace = whole();
    assertThat(trace.named("outer").stream().filter(call -> call.notes().isEmpty()).count())
        .isEqualTo(2400);
    List<Long> tids = trace.tracks().stream().map(Track::tid).filter(tid -> tid != 0).toList();
    assertThat(tids).hasSize(2400);
    assertThat(tids).containsNoDuplicates();
  }

  @Test
  void spansStillNestAfterAStackOverflow() {
    program("-Xss256k", "overflow").run().succeeded();
    PerfettoTrace trace = whole();
    assertThat(trace.named("deep").size()).isGreaterThan(1000);
    assertThat(trace.named("inner").stream().map(Event::depth).toList()).containsExactly(1, 1, 1);
    assertThat(trace.only("outer").notes()).isEmpty();
  }

  @Test
  void namesPastTheLimitsAreKeptInAnotherForm() {
    program("names").run().quietOut();
    PerfettoTrace trace = whole();
    assertThat(summary(trace.only("v9999"))).isEqualTo("v9999 (H,value) {==9999}");
    assertThat(summary(trace.only("v10000"))).isEqualTo("v10000 (H,value) {value=10000}");
    assertThat(trace.named("v0").get(1).number("=")).isEqualTo(-1);
    assertThat(trace.only("null").categories()).isEqualTo("H,mark");
    assertThat(trace.only("x".repeat(1019) + "...").categories()).isEqualTo("H,mark");
  }

  @Test
  void aChildJvmGetsAFileOfItsOwn() throws IOException {
    assertThat(program("child").run().succeeded().onlyWarning()).contains("in use by another");
    assertThat(whole().named("parent")).hasSize(1);
    String other = files().stream().filter(name -> name.contains("-pid")).findAny().orElseThrow();
    assertThat(whole(other).named("send")).hasSize(1);
  }

  @Test
  void aFileThatCannotBeWrittenGivesOneWarning() throws IOException {
    Files.createDirectory(folder.resolve("t.pftrace"));
    Outcome outcome = program("rank", "0").run().succeeded();
    assertThat(outcome.onlyWarning()).contains("there is no timeline");
    assertThat(outcome.out().strip()).isEqualTo("0");
  }

  @Test
  void noProbeAllocates() {
    assertThat(program("allocation").run().quietOut().strip()).isEqualTo("0");
  }
}
