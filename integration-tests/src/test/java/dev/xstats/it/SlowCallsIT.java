package dev.xstats.it;

import static com.google.common.truth.Truth.assertThat;

import dev.xstats.it.programs.Slow;
import dev.xstats.it.support.Built;
import dev.xstats.it.support.Command;
import dev.xstats.it.support.Outcome;
import dev.xstats.it.support.Profiles;
import dev.xstats.it.support.Project;
import dev.xstats.it.support.ReportSchema;
import dev.xstats.it.support.Server;
import dev.xstats.it.support.Xstats;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Thresholds, annotations and causes, from real JVMs to {@code xstats slow}. */
@Execution(ExecutionMode.CONCURRENT)
class SlowCallsIT {
  private static final String THRESHOLD = "300ms";

  @TempDir Path folder;

  private Command slow(String... optionsAndArguments) {
    return Built.quickProgram(folder, Slow.class, optionsAndArguments)
        .env("XSTATS_TIMELINEFILE", "run/run.pftrace")
        .env("XSTATS_SLOWERTHAN", THRESHOLD);
  }

  private Outcome xstats(String command, Object... options) {
    return Xstats.run(
            Stream.of(List.of(command), List.of(options), List.of(folder.resolve("run")))
                .flatMap(List::stream)
                .toArray())
        .succeeded();
  }

  @Test
  void recordNamesFourSlowCallsAmongFiveMillionWithTheirCauses() throws IOException {
    Outcome recorded =
        new Command(
                folder,
                Built.jdk("java"),
                "-jar",
                Built.CLI,
                "record",
                "-o",
                "run",
                "--slower-than",
                THRESHOLD,
                "--arguments",
                "example.Queries::query",
                "--",
                Built.jdk("java"),
                "-Xmx1g",
                "-XX:+UseSerialGC",
                "-cp",
                Built.path(Built.LIBRARIES, Built.TEST_CLASSES),
                "example.Queries",
                "5000000")
            .run()
            .succeeded();

    String report = xstats("slow").quietOut();
    assertThat(recorded.err()).contains("4 slow calls; for the causes, run xstats slow run");
    assertThat(report).startsWith("4 slow calls, of at least 300.000 ms");
    Map<String, String> groups =
        Stream.of(report.split("\n\n", -1))
            .skip(1)
            .collect(
                Collectors.toMap(group -> group.lines().findFirst().orElseThrow(), group -> group));
    assertThat(groups.get("Sleeping (1)"))
        .containsMatch(
            "(?s)Queries.query.*kind = sleep\n.*number = 5\n.*unit = DAYS\n.*sql = sleep\n.*Thread.sleep");
    assertThat(groups.get("Waiting for a lock (1)"))
        .containsMatch("(?s)sql = lock.*BLOCKED on java.lang.Object@\\w+, held by holder");
    assertThat(groups.get("Paused by the JVM (1)"))
        .containsMatch("(?s)sql = collect.*JVM pause: .*System.gc");
    assertThat(groups.get("Running (1)")).containsMatch("(?s)sql = spin.*RUNNABLE.*Queries.query");
    assertThat(report).doesNotContain("hunter2");
    assertThat(Files.size(folder.resolve("run/run.pftrace"))).isLessThan(1L << 20);
    assertThat(
            Profiles.calls(
                folder.resolve("run"), "example.Queries.query(String, int, TimeUnit, String)"))
        .isEqualTo(5_000_004);
  }

  @ParameterizedTest
  @ValueSource(strings = {"off", "1ms"})
  void onlySlowSpansAreKeptAndTheyNestAsTheyDid(String tick) {
    slow("nested")
        .env("XSTATS_PROFILETICK", tick)
        .env("XSTATS_PROFILETHROTTLE", "2us")
        .env("XSTATS_PROFILEDIR", "run")
        .env("XSTATS_TRACEFILE", "run/trace.txt")
        .env("XSTATS_STATSFILE", "run/stats.json")
        .run()
        .quietOut();

    String report = xstats("slow").quietOut();
    assertThat(report)
        .containsMatch(
            "(?s)^1 slow call.*Sleeping.* outer\n.*unfinished_ = 1\n.*task = <b>\\\\nx{1015}\\.{3}\n.*round = 1000\n.*time inside:\n[^\n]* inner\n");
    assertThat(report).doesNotContain("stale");
    assertThat(xstats("slow", "--name", "latency").quietOut())
        .containsMatch("(?s)^1 slow call.*Server.LATENCY\n");
    Outcome timeline = xstats("timeline");
    assertThat(timeline.out()).contains("Only spans of at least 300.000 ms were kept");
    assertThat(timeline.out()).containsMatch("(?s)timer +1 .*Server.LATENCY");
    assertThat(timeline.out())
        .containsMatch("call +1 +(\\d+ ns|[\\d.]+ us|\\d{1,3}\\.\\d+ ms) .* outer");
    Outcome trace = xstats("trace", "--rows=*");
    assertThat(trace.err()).contains("kept only slow spans and timers");
    assertThat(trace.out()).containsMatch("(?s)LATENCY.* 1\n");
    assertThat(trace.out()).doesNotContain("SENT");
    assertThat(Xstats.cells(xstats("summary").out())).contains("LATENCY count 1001");
    assertThat(Profiles.calls(folder.resolve("run"), "inner")).isEqualTo(1001);
  }

  @ParameterizedTest
  @ValueSource(strings = {"off", "1ms"})
  void aCallThatNeverEndsIsInTheReportsAndAmongTheSlowOnes(String tick) {
    slow("hang")
        .env("XSTATS_PROFILETICK", tick)
        .env("XSTATS_STATSFILE", "run/stats.json,run/stats.txt")
        .run()
        .quietOut();

    assertThat(xstats("slow").quietOut())
        .containsMatch(
            "(?s)^1 slow call.*Sleeping.*inner  \\(still open\\).*\\(stuck\\).*sql = never");
    assertThat(xstats("summary").out())
        .containsMatch("(?s)Open calls.*stuck +0 +([3-9]\\d\\d\\.\\d+ ms|[\\d.]+ s) +inner");
    assertThat(new Project(folder).read("run/stats.txt"))
        .containsMatch("Open calls:\n.*s  inner  on thread \\d+ \\(stuck\\)");
    ReportSchema.check(new Project(folder).read("run/stats.json"));
  }

  @Test
  void spansCarryTheirCpuTimeIntoTheExports() {
    slow("nested").env("XSTATS_PROFILEMETRICS", "cpu").run().quietOut();
    xstats("timeline", "--to", "projections", "-o", folder.resolve("set"));

    assertThat(xstats("slow").quietOut())
        .containsMatch("CPU time: ([\\d.]+ us|[1-4]?\\d?\\d\\.\\d+ ms)");
    assertThat(new Project(folder).read("set/timeline.0.log"))
        .containsMatch("\n3( -?\\d+){6} [1-9]\\d*\n");
  }

  @Test
  void aSlowSpanDumpsTheRingAndNoRestartErasesADump() throws Exception {
    Supplier<Command> ring =
        () ->
            Built.quickProgram(folder, Slow.class, "soak")
                .env("XSTATS_TIMELINEFILE", "run/run.pftrace")
                .env("XSTATS_TIMELINEMODE", "ring")
                .env("XSTATS_BUFFERSIZE", "256k")
                .env("XSTATS_DUMPWHEN", "50ms")
                .env("XSTATS_STATSPERIOD", "200ms")
                .env("XSTATS_PROFILEDIR", "run");
    try (Server killed = ring.get().start()) {
      killed.await(
          "the files",
          () ->
              Stream.of("run.dump1.pftrace", "run.latest.pftrace", "profile.0.0.0")
                  .allMatch(name -> Files.exists(folder.resolve("run/" + name))));
    }
    byte[] first = Files.readAllBytes(folder.resolve("run/run.dump1.pftrace"));
    assertThat(xstats("timeline").out()).contains("inner");
    assertThat(xstats("pprof").out()).contains("inner");

    try (Server again = ring.get().start()) {
      again.await("another dump", () -> Files.exists(folder.resolve("run/run.dump3.pftrace")));
      again.stop();
    }

    assertThat(Files.readAllBytes(folder.resolve("run/run.dump1.pftrace"))).isEqualTo(first);
    assertThat(Files.exists(folder.resolve("run/run.latest.pftrace"))).isFalse();
    xstats("slow");
  }

  @Test
  void aJvmWithOnlyItsBaseModuleStillGivesStacks() {
    slow("--limit-modules=java.base", "nested").run().quietOut();

    assertThat(xstats("slow").quietOut()).contains("Sleeping (1)");
  }
}
