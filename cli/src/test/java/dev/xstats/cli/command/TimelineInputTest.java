package dev.xstats.cli.command;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.xstats.cli.command.Timelines.report;

import dev.xstats.cli.model.BadInputException;
import dev.xstats.cli.model.EventDetails;
import dev.xstats.cli.model.HeapBudget;
import dev.xstats.cli.model.TimelineListener;
import dev.xstats.cli.model.TimelineThread;
import dev.xstats.cli.read.TimelineFinder;
import dev.xstats.cli.read.TimelineSource;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Finding and reading the timelines that XStats writes. */
class TimelineInputTest {
  @TempDir Path folder;

  private static byte[] join(byte[] first, byte[] second) {
    byte[] both = Arrays.copyOf(first, first.length + second.length);
    System.arraycopy(second, 0, both, first.length, second.length);
    return both;
  }

  private static byte[] gzip(byte[] bytes) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(bytes);
    }
    return packed.toByteArray();
  }

  private static TimelineFile withMarks(int count) {
    TimelineFile file = new TimelineFile(0, 1);
    TimelineFile.Track main = file.thread(1, "main");
    for (int i = 0; i < count; i++) {
      main.mark(i, "mark", i == 1 ? "long ".repeat(30) : "m");
    }
    return file;
  }

  private static TimelineSource source(Path file) {
    return TimelineFinder.find(List.of(file.toString()), notice -> {});
  }

  private static int countMarks(TimelineSource source, List<String> notices) {
    List<String> marks = new ArrayList<>();
    TimelineListener listener =
        new TimelineListener() {
          @Override
          public void mark(TimelineThread thread, long time, String text, EventDetails details) {
            marks.add(text);
          }
        };
    source.read(listener, HeapBudget.forThisHeap(), notices::add, bytes -> {});
    return marks.size();
  }

  @Test
  void aFileTruncatedAtAnyByteGivesEveryWholePacketAndOneNotice() throws IOException {
    TimelineFile whole = withMarks(4).end();
    List<Integer> ends = whole.packetEnds();
    for (int length = 0; length <= whole.bytes().length; length++) {
      Path file = Files.write(folder.resolve("t"), Arrays.copyOf(whole.bytes(), length));
      List<String> notices = new ArrayList<>();
      if (length < ends.get(2)) {
        assertThat(
                Assertions.assertThrows(
                    BadInputException.class, () -> countMarks(source(file), notices)))
            .hasMessageThat()
            .isEqualTo(file + ": the file is empty, or cut inside its header");
        assertThat(notices).isEmpty();
        continue;
      }
      int truncated = length;
      long marks = ends.subList(5, 9).stream().filter(end -> end <= truncated).count();
      assertWithMessage("at %s", truncated)
          .that(countMarks(source(file), notices))
          .isEqualTo(marks);
      assertThat(notices).hasSize(truncated == whole.bytes().length ? 0 : 1);
      notices.forEach(notice -> assertThat(notice).contains("the file is cut"));
    }
  }

  @Test
  void aCompressedFileTruncatedAtAnyByteKeepsItsWholeMembers() throws IOException {
    TimelineFile whole = withMarks(4).end();
    byte[] plain = whole.bytes();
    int split = whole.packetEnds().get(6);
    byte[] first = gzip(Arrays.copyOf(plain, split));
    byte[] packed = join(first, gzip(Arrays.copyOfRange(plain, split, plain.length)));
    for (int length = first.length; length <= packed.length; length++) {
      Path file = Files.write(folder.resolve("t.gz"), Arrays.copyOf(packed, length));
      List<String> notices = new ArrayList<>();
      assertThat(countMarks(source(file), notices)).isAtLeast(length == packed.length ? 4 : 2);
      assertThat(notices).hasSize(length == packed.length ? 0 : 1);
    }
    Run header = Timelines.run(Files.write(folder.resolve("t.gz"), Arrays.copyOf(packed, 5)));
    assertThat(header.err()).endsWith("cut inside its header\n");
  }

  @Test
  void aSecondReadingStopsWhereTheFirstDid() throws IOException {
    TimelineSource source = source(withMarks(2).write(folder));
    assertThat(countMarks(source, new ArrayList<>())).isEqualTo(2);
    withMarks(5).write(folder);
    assertThat(countMarks(source, new ArrayList<>())).isEqualTo(2);
  }

  @ParameterizedTest
  @CsvSource({
    "0a81808008, 1, declares 16777217 bytes; the limit is 16 MiB",
    "0affffffffffffffffff01, 1, declares 18446744073709551615 bytes",
    "0a80808008, 0, the file is cut",
    "0a065affffffff07, 1, the file is damaged",
    "00000000, 1, the file is damaged"
  })
  void refusesLengthsThatCannotBe(String hex, int status, String message) throws IOException {
    byte[] start = withMarks(1).bytes();
    Run run =
        Timelines.run(Files.write(folder.resolve("t"), join(start, HexFormat.of().parseHex(hex))));
    assertThat(run.status()).isEqualTo(status);
    assertThat(run.err()).contains(message);
    assertThat(run.err()).contains(" " + start.length);
  }

  @Test
  void readsAPacketLargerThanItsBuffer() throws IOException {
    TimelineFile file = new TimelineFile(0, 1);
    file.thread(1, "main").mark(0, "message", "x".repeat(300_000)).call(1, 8, "f");
    assertThat(report(file.end().write(folder))).contains("call 1 7 ns 7 ns 7 ns f");
  }

  @Test
  void readsRanksThatWereJoinedWithCat() throws IOException {
    List<TimelineFile> job = Timelines.job();
    Path joined = Files.write(folder.resolve("all"), join(job.get(1).bytes(), job.get(0).bytes()));
    Path ranks = Timelines.writeJob(folder.resolve("out"));
    assertThat(report(joined)).isEqualTo(report(ranks));
    assertThat(report(ranks.resolve("%.pftrace"))).isEqualTo(report(ranks));
  }

  @Test
  void tellsOfLostEventsAndRanks() throws IOException {
    TimelineFile file = new TimelineFile(1, 4);
    file.thread(1, "main").end(1).call(2, 3, "f");
    file.laneOfProcess("of a later release").call(0, 9, "unknown");
    file.end(5, 70).write(folder);
    Files.write(folder.resolve("0.pftrace"), new byte[0]);
    Run run = Timelines.run(folder);
    assertThat(run.status()).isEqualTo(0);
    assertThat(run.out()).doesNotContain("unknown");
    assertThat(run.err().replace(folder + "/", "").replace("xstats: warning: ", ""))
        .isEqualTo(
            """
            1.pftrace: 5 events were dropped while recording
            1.pftrace: 70 older events were overwritten in the ring
            1.pftrace: passed over 1 ends with no beginning
            0.pftrace: the file is empty, or cut inside its header
            read 1 of 4 ranks; missing: 0,2-3
            """);
  }

  @Test
  void refusesWhatIsNotOneRunOfAKnownFormat() throws IOException {
    Path one = withMarks(1).end().write(folder.resolve("a"));
    Path same = withMarks(1).end().write(folder.resolve("b"));
    assertThat(Timelines.run(one, same).err()).contains("rank 0 is also in " + one);
    new TimelineFile(0, 1, 2).write(folder.resolve("new"));
    assertThat(Timelines.run(folder.resolve("new")).err()).contains("has format 2");
    Path text = Files.writeString(folder.resolve("t.txt"), "\n\nsome words, and some more\n");
    assertThat(Timelines.run(text).err()).contains("t.txt: not a timeline");
    assertThat(Timelines.run(folder).err()).contains("no timeline or Projections set");
  }

  @Test
  void tooManyNamesForTheHeapAreRefused() throws IOException {
    TimelineSource source = source(Timelines.writeJob(folder));
    assertThat(
            Assertions.assertThrows(
                BadInputException.class,
                () ->
                    source.read(
                        new TimelineListener() {},
                        new HeapBudget(5000),
                        notice -> {},
                        bytes -> {})))
        .hasMessageThat()
        .contains("raise -Xmx");
  }

  @Test
  void eachCommandFindsItsOwnFilesInARunsFolder() throws IOException {
    Path out = Files.createDirectory(folder.resolve("out"));
    Traces.write(out, Traces.ofEvents("[A.java:1] (P) PUT: sz = 4"));
    Files.copy(Path.of("src/test/resources/report-version-1.json"), out.resolve("stats.json"));
    Files.writeString(
        out.resolve("profile.0.0.0"),
        """
        1 templated_functions
        # Name Calls Subrs Excl Incl ProfileCalls
        "main" 1 0 5 5 0 GROUP="H"
        0 aggregates
        """);
    List<String> commands = List.of("trace", "summary", "env", "pprof");
    List<String> before = commands.stream().map(name -> Run.xstats(name, out).out()).toList();
    assertThat(before).doesNotContain("");

    Files.write(out.resolve("profile.pftrace"), Timelines.job().get(0).bytes());
    Files.write(out.resolve("timeline.json"), Timelines.job().get(1).bytes());
    assertThat(Timelines.run(out).err()).isEmpty();
    for (String format : List.of("perfetto", "json", "projections", "perfetto")) {
      Run run = Timelines.run("--to", format, "-o", out.resolve("all." + format), out);
      assertThat(run.status()).isEqualTo(0);
    }
    assertThat(commands.stream().map(name -> Run.xstats(name, out).out()).toList())
        .isEqualTo(before);
    Run run = Timelines.run(out);
    assertThat(run.rows()).isEqualTo(report(Timelines.writeJob(folder.resolve("alone"))));
    assertThat(run.err()).contains("passed over, as not a run's timelines: all.json, all.perfetto");
  }
}
