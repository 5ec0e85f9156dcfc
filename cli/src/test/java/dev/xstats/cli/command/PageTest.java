package dev.xstats.cli.command;

import static com.google.common.truth.Truth.assertThat;
import static dev.xstats.cli.command.Pages.at;
import static dev.xstats.cli.command.Reports.counter;
import static dev.xstats.cli.command.Reports.rank;
import static dev.xstats.cli.command.Timelines.MS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;

import dev.xstats.model.StatKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What {@code xstats report} finds, and what it gives to the page. */
class PageTest {
  @TempDir Path folder;

  @Test
  void findsEveryKindOfFileInFoldersInside() throws IOException {
    rank(0, 2).with(counter("PUT", 1)).in(folder.resolve("0"));
    rank(1, 2).with(counter("PUT", 1)).in(folder.resolve("1"));
    Profiles.write(folder.resolve("p/MULTI__TIME"), Profiles.of("main: 1 0 5 5"));
    String cpu = Profiles.of("main: 1 0 3 3").replace("_TIME", "_CPU_TIME");
    Profiles.write(folder.resolve("p/MULTI__CPU_TIME"), cpu);
    Files.write(folder.resolve("t.gz"), Traces.gzip(Traces.ofEvents("[A.java:7] (P) PUT: sz = 9")));
    Timelines.writeJob(folder);
    Run.xstats("timeline", "--to", "perfetto", "-o", folder.resolve("all.pftrace"), folder);
    Files.writeString(folder.resolve("gc.0.log"), "pause\n");
    Files.createSymbolicLink(folder.resolve("u.gz"), folder.resolve("t.gz"));
    Pages.of(folder);

    Map<String, String> data = Pages.data(folder);
    assertThat(at(data, "/filesRead/.*")).containsExactly("2", "2", "1", "2").inOrder();
    assertThat(data).containsEntry("/unreadable/count", "0");
    assertThat(at(data, "/passedOver/first/#"))
        .containsExactly(
            folder.resolve("gc.0.log").toString(), folder.resolve("all.pftrace").toString());
    assertThat(at(data, "/profiles/#/(metric|tree/0/total)"))
        .containsExactly("CPU_TIME", "3000.0", "TIME", "5000.0")
        .inOrder();
    assertThat(at(data, "/lines/#/lines/#/(file|line|total)"))
        .containsExactly("A.java", "7", "9.0");
  }

  @Test
  void aProfileNamesItsOwnMetric() throws IOException {
    Profiles.write(folder, Profiles.of("main: 1 0 3 3").replace("_TIME", "_ALLOCATED_BYTES"));
    assertThat(at(Pages.data(folder), "/profiles/0/(metric|unit|tree/0/total)"))
        .containsExactly("ALLOCATED_BYTES", "bytes", "3.0");
  }

  @Test
  void readsAProjectionsSet() throws IOException {
    Timelines.set(folder, Timelines.STS, "PROJECTIONS-RECORD 2\n14 10 0\n15 30 0\n");
    Map<String, String> data = Pages.data(folder);
    assertThat(at(data, "/timeline/lanes/0/lengths/#")).containsExactly("20000");
    assertThat(data).containsEntry("/passedOver/count", "0");
  }

  @Test
  void givesEachRanksFigureWithTheLeastEvenRowFirst() throws IOException {
    rank(0, 3).with(counter("EVEN", 5), counter("SKEWED", 1)).in(folder);
    rank(1, 3).with(counter("EVEN", 5), counter("SKEWED", 8)).in(folder);
    rank(2, 3).in(folder);
    Map<String, String> data = Pages.data(folder);
    assertThat(at(data, "/job/uneven/#/name")).containsExactly("SKEWED", "EVEN").inOrder();
    assertThat(at(data, "/job/uneven/0/values/#")).containsExactly("1.0", "8.0", "0.0").inOrder();
  }

  @Test
  void aCurveRunsFromTheLeastValueThroughTheTailToTheGreatest() throws IOException {
    long[] values = LongStream.rangeClosed(1, 1000).map(i -> i > 995 ? 1_000_000 : 7).toArray();
    rank(0, 1).with(Reports.values("WAIT", StatKind.TIME_VAL, values)).in(folder);
    List<String> curve = at(Pages.data(folder), "/job/rows/0/curve/#");
    assertThat(curve).hasSize(31);
    assertThat(List.of(curve.get(0), curve.get(20), curve.get(30)))
        .containsExactly("7", "7", "1000000")
        .inOrder();
    assertThat(Double.parseDouble(curve.get(24))).isWithin(1e6 / 64).of(1e6);
  }

  @Test
  void listsAStallOnceUnderItsOutermostSpan() throws IOException {
    Pages.stalledWriter(1).end().write(folder);
    Map<String, String> data = Pages.data(folder);
    assertThat(at(data, "/timeline/stalls/#/(start|length)"))
        .containsExactly("" + 100 * MS, "50010000")
        .inOrder();
    assertThat(data).containsEntry("/timeline/resolution", "1");
  }

  @Test
  void givesUpTheMostFrequentMarksFirst() throws IOException {
    TimelineFile file = new TimelineFile(0, 1);
    TimelineFile.Track main = file.thread(1, "main");
    IntStream.range(0, 10_005).forEach(time -> main.mark(time, "mark", "tick"));
    main.mark(MS, "mark", "rare");
    file.end().write(folder);
    Map<String, String> data = Pages.data(folder);
    assertThat(at(data, "/timeline/marks/#/text")).containsExactly("rare");
    assertThat(data.get("/notes/first/0")).contains("1 of 10006 marks");
  }

  @Test
  void namesEachUnreadableFileAndCountsNothingOfIt() throws IOException {
    rank(0, 3).with(counter("PUT", 4)).in(folder);
    Reports.write(folder.resolve("s-1.json"), rank(1, 3).text().substring(0, 99));
    rank(2, 3).with(counter("OTHER", 4)).in(folder);
    Profiles.write(folder, Profiles.of("main: 1 0 5 5"), "nonsense\n");
    String trace = Traces.ofEvents("[A.java:7] (P) PUT: sz = 9");
    Traces.write(folder, trace);
    byte[] badChecksum = Traces.gzip(trace);
    badChecksum[badChecksum.length - 6] ^= 1;
    Files.write(folder.resolve("bad.txt.gz"), badChecksum);
    Pages.stalledWriter(3).end().write(folder);
    TimelineFile damaged = new TimelineFile(1, 3);
    damaged.thread(1, "lost").call(0, 5, "gone");
    Files.write(damaged.write(folder), "not a packet".getBytes(UTF_8), APPEND);
    Files.writeString(folder.resolve("2.pftrace"), "");
    Files.copy(folder.resolve("0.pftrace"), folder.resolve("copy.pftrace"));

    Map<String, String> data = Pages.data(folder);
    assertThat(
            at(data, "/unreadable/first/#").stream()
                .map(
                    message ->
                        message.substring(folder.toString().length() + 1, message.indexOf(':')))
                .toList())
        .containsExactly(
            "s-1.json",
            "s-2.json",
            "profile.1.0.0",
            "bad.txt.gz",
            "1.pftrace",
            "2.pftrace",
            "copy.pftrace");
    assertThat(at(data, "/job/rows/#/count")).containsExactly("4");
    assertThat(at(data, "/notes/first/#")).contains("read 1 of 3 ranks; missing: 1-2");
    assertThat(data).containsEntry("/profiles/0/threads", "1");
    assertThat(data).containsEntry("/lines/0/lines/0/total", "9.0");
    assertThat(at(data, "/timeline/lanes/#/name")).containsExactly("writer", "compactor");
  }

  @Test
  void writesNoPageIfNothingCanBeRead() throws IOException {
    Files.writeString(folder.resolve("s.json"), "{");
    Run run = Run.xstats("report", folder, "-o", folder.resolve("report.html"));
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err())
        .containsMatch("(?s)left out .*s.json.*no JSON report, trace, profile or timeline");
    assertThat(Files.exists(folder.resolve("report.html"))).isFalse();
  }

  @Test
  void needsAnOutputThatIsNoInput() {
    Path report = rank(0, 1).in(folder);
    assertThat(Run.xstats("report", folder).status()).isEqualTo(2);
    assertThat(Run.xstats("report", folder, "-o", report).err()).contains("would overwrite");
  }

  @Test
  void theSameFilesGiveTheSameBytesWithTheLibrarysLicence() throws IOException {
    LargeRun.write(folder, 3, 600);
    String page = Files.readString(Pages.of(folder));
    assertThat(page).contains("Permission to use, copy, modify");
    assertThat(Files.readString(Pages.of(folder)).equals(page)).isTrue();
  }

  @Test
  void oneUnreadableLogLeavesTheRestOfItsSet() throws IOException {
    String sts = Timelines.STS.replace("PROCESSORS 1", "PROCESSORS 2");
    Timelines.set(folder, sts, "binary\n", "PROJECTIONS-RECORD 2\n14 10 0\n15 30 0\n");
    Map<String, String> data = Pages.data(folder);
    assertThat(data).containsEntry("/unreadable/count", "1");
    assertThat(data.get("/unreadable/first/0")).startsWith(folder.resolve("app.0.log") + ": not a");
    assertThat(at(data, "/timeline/lanes/#/name")).containsExactly("PE 1");
  }

  @Test
  void unreadableDeclarationsAreNamedOnce() throws IOException {
    rank(0, 1).in(folder);
    Path sts = Timelines.set(folder, "VERSION x\n", "PROJECTIONS-RECORD\n", "PROJECTIONS-RECORD\n");
    assertThat(at(Pages.data(folder), "/unreadable/first/#"))
        .containsExactly(sts + ":1: a field of VERSION is missing or wrong");
  }

  @Test
  void theLogsOfANamedSetAreInputsToo() throws IOException {
    Path sts = Timelines.set(folder, Timelines.STS, "PROJECTIONS-RECORD 2\n14 10 0\n15 30 0\n");
    assertThat(Run.xstats("report", sts, "-o", folder.resolve("app.0.log")).err())
        .contains("would overwrite");
  }

  @Test
  void aSymbolicLinkToAFolderRepeatsNoFault() throws IOException {
    rank(0, 1).in(folder);
    Files.createSymbolicLink(folder.resolve("lost"), folder.resolve("nowhere"));
    Files.createSymbolicLink(folder.resolve("latest"), folder);
    Map<String, String> data = Pages.data(folder);
    assertThat(at(data, "/unreadable/first/#"))
        .containsExactly(folder.resolve("lost") + ": no such file or folder");
    assertThat(data).containsEntry("/passedOver/count", "0");
  }

  @Test
  void keepsTheTracedRowsWithMostEvents() throws IOException {
    Traces.write(
        folder,
        Traces.ofEvents(
            IntStream.range(0, 2_002)
                .mapToObj(i -> "[A.java:7] (H) " + (i < 2_000 ? "JOB_" + i : "LAST"))
                .toArray(String[]::new)));
    Map<String, String> data = Pages.data(folder);
    assertThat(at(data, "/lines/#/title")).hasSize(2_000);
    assertThat(data).containsEntry("/lines/0/title", "LAST");
    assertThat(data.get("/notes/first/0")).contains("2000 of 2001 rows");
  }

  @Test
  void aLongTextIsTruncatedBetweenCharacters() throws IOException {
    TimelineFile file = new TimelineFile(0, 1);
    file.thread(1, "main").mark(0, "mark", "x".repeat(999) + "\uD83D\uDE00");
    file.end().write(folder);
    assertThat(Pages.data(folder)).containsEntry("/timeline/marks/0/text", "x".repeat(999) + "...");
  }
}
