package dev.xstats.it;

import static com.google.common.truth.Truth.assertThat;

import dev.xstats.it.programs.Slow;
import dev.xstats.it.support.Built;
import dev.xstats.it.support.Outcome;
import dev.xstats.it.support.Project;
import dev.xstats.it.support.ReportSchema;
import dev.xstats.it.support.Xstats;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Rotated files and files of periods, from real JVMs to the commands. */
@Execution(ExecutionMode.CONCURRENT)
class RotationIT {
  private static final int CALLS = 3000;

  @TempDir Path folder;

  private Path run(int count) {
    Built.quickProgram(folder, Slow.class, "many", Integer.toString(CALLS))
        .env("XSTATS_TIMELINEFILE", "run/run.pftrace")
        .env("XSTATS_TRACEFILE", "run/trace.txt")
        .env("XSTATS_STATSFILE", "run/stats.jsonl,stats.txt")
        .env("XSTATS_ROTATESIZE", "32k")
        .env("XSTATS_ROTATECOUNT", count)
        .run()
        .quietOut();
    return folder.resolve("run");
  }

  private List<Path> files(String prefix) {
    return new Project(folder)
        .contents("run").keySet().stream()
            .filter(name -> name.startsWith(prefix))
            .map(name -> folder.resolve("run").resolve(name))
            .toList();
  }

  @Test
  void aWholeSetReadsAsOneRunAndEachPieceOpensAlone() throws IOException {
    Path run = run(1000);

    String timeline = Xstats.run("timeline", run).quietOut();
    assertThat(timeline).containsMatch("(?s)1 thread on 1 rank.*call +3000 [^\n]* inner\n");
    assertThat(timeline).containsMatch("call +1 [^\n]* outer\n");
    assertThat(timeline).doesNotContain("Still open");
    assertThat(Xstats.run("trace", "--rows=DEPTH", run).quietOut())
        .containsMatch("4501500 +3000\n");
    assertThat(Xstats.cells(Xstats.run("summary", run).quietOut()))
        .containsAtLeast(
            "DEPTH count 3000",
            "sum 4501500",
            "each min 1, mean 1500.5, max 3000",
            "BUFFER current (bytes) 0",
            "peak (bytes) 2999");
    Map.of("run.", "timeline", "trace.", "trace", "stats.", "summary")
        .forEach(
            (prefix, command) -> {
              assertThat(files(prefix).size()).isGreaterThan(1);
              files(prefix).forEach(piece -> Xstats.run(command, piece).succeeded());
            });
    assertThat(Files.readString(run.resolve("trace.part2.txt")))
        .containsMatch("(?s)^0> Program.*XStats piece: 2\n");
    assertThat(Files.readString(folder.resolve("stats.txt")))
        .containsMatch("(?s)^0> Program.*XStats piece: ");
    Xstats.run("report", run, "-o", folder.resolve("page.html")).quietOut();

    Files.delete(run.resolve("run.part2.pftrace"));
    Outcome withAGap = Xstats.run("timeline", run).succeeded();
    assertThat(withAGap.err()).containsMatch("rotated pieces; missing: 2\n");
    assertThat(withAGap.out()).containsMatch("call +1 [^\n]* outer\n");
  }

  @Test
  void onlyTheNewestPiecesStayAndALaterRunLeavesNoneOfAnEarlierOne() throws IOException {
    run(1000);
    Path run = run(2);

    for (String prefix : List.of("run.", "trace.")) {
      assertThat(files(prefix)).hasSize(2);
      for (Path piece : files(prefix)) {
        assertThat(Files.size(piece)).isAtMost(32L << 10);
      }
    }
    assertThat(Xstats.run("timeline", run).succeeded().err())
        .containsMatch("read 2 of its rotated pieces; missing: 1-\\d+\n");
    assertThat(Xstats.run("trace", "--rows=*", run).succeeded().err())
        .containsMatch("read 2 of its rotated pieces; missing: 1-\\d+\n");
  }

  @Test
  void aWindowTakesThePeriodsThatEndInIt() throws IOException {
    run(1000);
    List<String> lines = new ArrayList<>();
    for (String line : Files.readAllLines(folder.resolve("run/stats.part1.jsonl")).subList(0, 6)) {
      ReportSchema.check(line);
      lines.add(
          line.replaceFirst(
              "\"epochMillis\": \\d+", "\"epochMillis\": " + 60_000 * (lines.size() + 1)));
    }
    Path file =
        Files.writeString(
            folder.resolve("six.jsonl"), "\uFEFF" + String.join("\r\n\r\n", lines) + "\r\n{\"form");

    Outcome middle =
        Xstats.run("summary", "--since", "1970-01-01T00:01Z", "--until", "3m", file).succeeded();
    assertThat(Xstats.cells(middle.out()))
        .containsAtLeast("DEPTH count 200", "each min 101, mean 200.5, max 300");
    assertThat(middle.err())
        .isEqualTo("xstats: warning: " + file + ":12: skipped: the file is cut here\n");
    assertThat(
            Xstats.cells(
                Xstats.run(
                        "diff", "--since", "2m", "--since", "1m", "--until", "1m", "--until", "0",
                        file, file)
                    .out()))
        .contains("DEPTH sum 45050 55050 +22.2%");
    assertThat(Xstats.run("summary", "--since", "2001-01-01", file).err())
        .contains("no period ends in that window");
  }
}
