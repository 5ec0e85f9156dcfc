package dev.xstats.cli.command;

import static com.google.common.truth.Truth.assertThat;
import static dev.xstats.cli.command.Timelines.MS;
import static dev.xstats.cli.command.Timelines.US;
import static dev.xstats.cli.command.Timelines.report;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimelineReportTest {
  @TempDir Path folder;

  @Test
  void reportsUseSpansAndMessages() throws IOException {
    assertThat(report("--top", 20, Timelines.writeJob(folder)))
        .containsExactly(
            "Timeline: 4 threads on 2 ranks, 20.000 ms",
            "Use by thread",
            "RANK THREAD USE BUSY IDLE PAUSED OTHER NAME",
            "0 1 0.3% 67.000 us 20.000 us 3.000 us 19.910 ms main",
            "0 17 0.0% 5.000 us 0 ns 0 ns 19.995 ms wörker \"1\"",
            "0 v1 0.0% 7.000 us 0 ns 0 ns 19.993 ms virtual threads",
            "1 1 0.8% 155.000 us 0 ns 0 ns 19.845 ms main",
            "Top spans",
            "KIND CALLS SELF TOTAL LONGEST NAME",
            "timer 1 15.000 ms 15.000 ms 15.000 ms Net.B",
            "timer 1 10.000 ms 10.000 ms 10.000 ms Net.A",
            "call 3 117.000 us 145.000 us 90.000 us void a.Grid.solve(int)",
            "idle 1 17.000 us 20.000 us 20.000 us idle",
            "call 2 10.000 us 10.000 us 7.000 us poll",
            "call 1 5.000 us 5.000 us 5.000 us pack (\"fast\"",
            "call 1 4.000 us 4.000 us 4.000 us read",
            "pause 1 3.000 us 3.000 us 3.000 us waiting for the XStats writer",
            "timer 1 1.000 us 1.000 us 1.000 us Net.C",
            "task 1 1.000 us 2.000 us 2.000 us io",
            "Still open at the end",
            "KIND CALLS SELF NAME",
            "call 1 100.000 us hang",
            "Messages: 3 sends of 80 bytes, 4 receives",
            "Unmatched: 1 send, 0 receives",
            "LATENCY COUNT MIN MEAN P50 P99 MAX",
            "within a rank 1 5.000 us 5.000 us 5.000 us 5.000 us 5.000 us",
            "between ranks 3 25.000 us 28.333 us 29.951 us 30.000 us 30.000 us",
            "Slowest routes, as rank:thread",
            "FROM TO COUNT MEAN MAX",
            "0:1 1:1 2 30.000 us 30.000 us",
            "1:1 0:1 1 25.000 us 25.000 us",
            "0:1 0:17 1 5.000 us 5.000 us")
        .inOrder();
  }

  @Test
  void whatARingOverwroteIsNoUseOrSelfTime() throws IOException {
    TimelineFile ring = new TimelineFile(0, 1).overwrittenUntil(90 * MS);
    ring.thread(1, "main").begin(0, "outer").idle(80 * MS, 98 * MS).end(100 * MS);
    Path file = ring.end(0, 500).write(folder);
    Path merged = folder.resolve("merged.pftrace");
    Timelines.run("--to", "perfetto", "-o", merged, file);
    for (Path input : List.of(file, merged)) {
      assertThat(Timelines.run(input).rows())
          .containsAtLeast(
              "Timeline: 1 thread on 1 rank, 10.000 ms",
              "0 1 20.0% 2.000 ms 8.000 ms 0 ns 0 ns main",
              "idle 1 8.000 ms 18.000 ms 18.000 ms idle",
              "call 1 2.000 ms 100.000 ms 100.000 ms outer");
    }
  }

  @Test
  void aDurationOlderThanTheProcessDoesNotLengthenTheRun() throws IOException {
    TimelineFile file = new TimelineFile(0, 1);
    file.thread(1, "main").call(0, 4 * MS, "work").timers().timer(-895 * MS, 5 * MS, "Queue.AGE");
    assertThat(report(file.end().write(folder)))
        .containsAtLeast(
            "0 1 80.0% 4.000 ms 0 ns 0 ns 1.000 ms main",
            "timer 1 900.000 ms 900.000 ms 900.000 ms Queue.AGE");
  }

  @Test
  void onlyTheBusiestLanesOfVirtualThreadsAreListed() throws IOException {
    TimelineFile file = new TimelineFile(0, 1);
    file.thread(1, "main").call(0, MS, "accept");
    for (long work : List.of(2L, 10L, 3L)) {
      file.laneOfProcess("virtual threads").call(0, work * MS, "serve");
    }
    List<String> report = report("--top", 1, file.end().write(folder));
    assertThat(report.subList(3, 6))
        .containsExactly(
            "0 1 10.0% 1.000 ms 0 ns 0 ns 9.000 ms main",
            "0 v2 100.0% 10.000 ms 0 ns 0 ns 0 ns virtual threads",
            "and 2 more lanes of virtual threads; --top N lists N");
  }

  @Test
  void theVirtualThreadsOfARankAreOneOutlierHoweverManyLanesTheyHad() throws IOException {
    for (int rank = 0; rank < 3; rank++) {
      TimelineFile file = new TimelineFile(rank, 3);
      for (long work : List.of(List.of(6L), List.of(2L, 2L, 2L), List.of(3L, 3L, 3L)).get(rank)) {
        file.laneOfProcess("virtual threads").call(0, work * MS, "serve");
      }
      file.end().write(folder);
    }
    List<String> report = report("--outliers", 2, folder);
    assertThat(report.subList(report.indexOf("Outliers") + 1, report.size()))
        .containsExactly(
            "rank 2, virtual threads: 2.000 ms from the mean thread",
            "more time in serve: 9.000 ms, against a mean of 7.000 ms",
            "rank 0, virtual threads: 1.000 ms from the mean thread",
            "less time in serve: 6.000 ms, against a mean of 7.000 ms")
        .inOrder();
  }

  @Test
  void theVirtualThreadsOfARankAreOneEndOfARoute() throws IOException {
    TimelineFile server = new TimelineFile(0, 2);
    server.laneOfProcess("virtual threads").receive(10 * US, 1).send(10 * US, 3, 8);
    server.laneOfProcess("virtual threads").receive(30 * US, 2).send(30 * US, 4, 8);
    server.end().write(folder);
    TimelineFile client = new TimelineFile(1, 2);
    client.thread(1, "main").send(0, 1, 8).send(0, 2, 8);
    client.laneOfProcess("virtual threads").receive(12 * US, 3);
    client.laneOfProcess("virtual threads").receive(34 * US, 4);
    client.end().write(folder);
    List<String> report = report(folder);
    assertThat(report.subList(report.indexOf("FROM TO COUNT MEAN MAX") + 1, report.size()))
        .containsExactly("1:1 0:v 2 20.000 us 30.000 us", "0:v 1:v 2 3.000 us 4.000 us")
        .inOrder();
  }

  @Test
  void theCriticalPathFollowsOnlyTheMessagesThatEndedWaits() throws IOException {
    TimelineFile slow = new TimelineFile(0, 2);
    slow.thread(1, "main")
        .call(0, 1_000, "setUp")
        .send(1_000, 1, 8)
        .call(1_000, 900_000, "work")
        .send(900_000, 2, 8);
    slow.end().write(folder);
    TimelineFile fast = new TimelineFile(1, 2);
    fast.thread(1, "main")
        .call(0, 50_000, "setUp")
        .receive(50_000, 1)
        .idle(50_000, 910_000)
        .receive(910_000, 2)
        .call(910_000, 1_000_000, "finish");
    fast.end().write(folder);

    List<String> report = report(folder);
    assertThat(report.subList(report.size() - 5, report.size()))
        .containsExactly(
            "Critical path: 1.000 ms, with 1 message in flight for 10.000 us",
            "RANK TIME SHARE SPAN",
            "0 899.000 us 89.9% work",
            "1 90.000 us 9.0% finish",
            "0 1.000 us 0.1% setUp")
        .inOrder();
  }

  @Test
  void topShortensListsAndSaysSo() throws IOException {
    List<String> report = report("--top", 1, Timelines.writeJob(folder));
    assertThat(report).contains("Top spans (1 of 10)");
    assertThat(report.get(report.size() - 1)).isEqualTo("0:1 1:1 2 30.000 us 30.000 us");
  }

  @Test
  void aReceiveBeforeItsSendIsSkewAndNoLatency() throws IOException {
    TimelineFile sender = new TimelineFile(0, 2);
    sender.thread(1, "main").send(100 * US, 1, 8).send(200 * US, 2, 8).send(300 * US, 3, 8);
    sender.end().write(folder);
    TimelineFile behind = new TimelineFile(1, 2);
    behind.thread(1, "main").receive(60 * US, 1).receive(190 * US, 2).receive(307 * US, 3);
    behind.end().write(folder);
    String skew = "2 receives before the send, by up to 40.000 us from rank 0 to rank 1";
    assertThat(report(folder))
        .containsAtLeast(
            "Clock skew: " + skew + "; left out of the latencies",
            "between ranks 1 7.000 us 7.000 us 7.000 us 7.000 us 7.000 us");
    assertThat(Timelines.run("--to", "json", "-o", folder.resolve("a.json"), folder).err())
        .contains("clock skew: " + skew);
  }

  @Test
  void outliersAreTheThreadsFurthestFromTheMean() throws IOException {
    for (int rank = 0; rank < 4; rank++) {
      TimelineFile file = new TimelineFile(rank, 4);
      long work = (rank == 2 ? 9 : 1) * MS;
      file.thread(1, "main").call(0, work, "relax").idle(work, 10 * MS);
      file.thread(2, "no spans").mark(0, "mark", "hello");
      file.end().write(folder);
    }
    List<String> report = report("--outliers", 2, folder);
    assertThat(report.subList(report.indexOf("Outliers") + 1, report.size()))
        .containsExactly(
            "rank 2, thread 1 (main): 8.485 ms from the mean thread",
            "more time in relax: 9.000 ms, against a mean of 3.000 ms",
            "less time in idle: 1.000 ms, against a mean of 7.000 ms",
            "rank 0, thread 1 (main): 2.828 ms from the mean thread",
            "more time in idle: 9.000 ms, against a mean of 7.000 ms",
            "less time in relax: 1.000 ms, against a mean of 3.000 ms")
        .inOrder();
  }

  @Test
  void aThreadThatHangsElsewhereIsAnOutlier() throws IOException {
    TimelineFile file = new TimelineFile(0, 1);
    file.thread(1, "a").call(0, 6 * MS, "work");
    file.thread(2, "b").begin(0, "lock");
    file.thread(3, "c").call(0, 6 * MS, "work");
    assertThat(Timelines.run("--outliers", 1, file.write(folder)).rows())
        .containsAtLeast(
            "rank 0, thread 2 (b): 5.657 ms from the mean thread",
            "more time in lock: 6.000 ms, against a mean of 2.000 ms",
            "less time in work: 0 ns, against a mean of 4.000 ms");
  }

  @Test
  void namesCannotForgeLines() throws IOException {
    TimelineFile file = new TimelineFile(0, 1);
    file.thread(1, "a\nOutliers").call(0, 5, "b\u001b[2J\nTop spans");
    String out = Timelines.run("--outliers", 1, "--by-thread", file.end().write(folder)).out();
    assertThat(out).doesNotContain("\u001b");
    assertThat(out.lines().filter(line -> line.matches("Outliers.*|Top spans.*")).toList())
        .hasSize(2);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"--to json", "--to svg -o x", "--outliers 0", "--top -1", "-o all.pftrace"})
  void refusesBadOptions(String options) throws IOException {
    Object[] arguments = (options + " ?").split(" ", -1);
    arguments[arguments.length - 1] = Timelines.writeJob(folder).toString();
    assertThat(Timelines.run(arguments).status()).isEqualTo(2);
  }
}
