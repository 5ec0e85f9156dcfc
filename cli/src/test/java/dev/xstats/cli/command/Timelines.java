package dev.xstats.cli.command;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Inputs and runs of {@code xstats timeline}. */
final class Timelines {
  static final long US = 1000;
  static final long MS = 1_000_000;

  static final String STS =
      """
      VERSION 11.0
      PROCESSORS 1
      CHARE 0 "Grid" -1
      ENTRY CHARE 0 "run()" 0 0
      ENTRY CHARE 1 "step(int, long)" 0 0
      EVENT 7 cache miss
      STAT 0 queue depth
      FUNCTION 3 solve
      END
      """;

  private Timelines() {}

  static Run run(Object... arguments) {
    return Run.xstats(Stream.concat(Stream.of("timeline"), Arrays.stream(arguments)).toArray());
  }

  /** The lines of a report that came with no warning, with one space between cells. */
  static List<String> report(Object... arguments) {
    Run run = run(arguments);
    assertThat(run.err()).isEmpty();
    assertThat(run.status()).isEqualTo(0);
    return run.rows();
  }

  /** Writes a Projections set, and returns its .sts file. */
  static Path set(Path folder, String sts, String... logs) throws IOException {
    Files.createDirectories(folder);
    for (int pe = 0; pe < logs.length; pe++) {
      Files.writeString(folder.resolve("app." + pe + ".log"), logs[pe]);
    }
    return Files.writeString(folder.resolve("app.sts"), sts);
  }

  /** Two ranks with every kind of event, all at whole microseconds. */
  static List<TimelineFile> job() {
    TimelineFile first = new TimelineFile(0, 2);
    TimelineFile.Track main = first.thread(1, "main");
    TimelineFile.Track worker = first.thread(17, "wörker \"1\"");
    main.begin(10 * US, "void a.Grid.solve(int)").send(20 * US, 1, 64);
    main.begin(30 * US, "void a.Grid.solve(int)").call(40 * US, 45 * US, "pack (\"fast\"");
    main.end(60 * US).begin(70 * US, "idle", "idle").call(72 * US, 75 * US, "poll");
    main.receive(80 * US, (1L << 40) + 1).end(90 * US);
    main.begin(92 * US, "pause", "waiting for the XStats writer").end(95 * US);
    main.mark(96 * US, "mark", "check\npoint").mark(97 * US, "message", "is <EP 0> ü");
    main.value(98 * US, "depth", 1e10).value(98 * US, "heap used", 1L << 33).end(100 * US);
    main.timers().timer(0, 10 * MS, "Net.A");
    main.timers().timer(5 * MS, 20 * MS, "Net.B");
    worker.receive(25 * US, 1).begin(26 * US, "task", "io").begin(27 * US, "read").end(28 * US);
    worker.end(28 * US).begin(28 * US, "H", "read", "continued", 1).end(31 * US);
    first.laneOfProcess("virtual threads").call(50 * US, 57 * US, "poll");
    first.laneOfProcess("timers").timer(3 * US, 4 * US, "Net.C");

    TimelineFile second = new TimelineFile(1, 2);
    TimelineFile.Track other = second.thread(1, "main");
    other.begin(5 * US, "void a.Grid.solve(int)").receive(50 * US, 1).receive(50 * US, 1);
    other.send(55 * US, (1L << 40) + 1, 8).send(56 * US, (1L << 40) + 2, 8).end(60 * US);
    other.begin(70 * US, "hang").end(170 * US, "unfinished", 1);
    return List.of(first.end(), second.end());
  }

  static Path writeJob(Path folder) throws IOException {
    for (TimelineFile rank : job()) {
      rank.write(folder);
    }
    return folder;
  }
}
