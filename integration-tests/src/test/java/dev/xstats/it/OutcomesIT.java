package dev.xstats.it;

import static com.google.common.truth.Truth.assertThat;

import dev.xstats.it.support.Built;
import dev.xstats.it.support.Command;
import dev.xstats.it.support.Outcome;
import dev.xstats.it.support.Project;
import dev.xstats.it.support.ReportSchema;
import dev.xstats.it.support.Xstats;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Failures, futures and edges, from the source to the reports. */
@Execution(ExecutionMode.CONCURRENT)
class OutcomesIT {
  private static final String PROGRAM =
      """
      package app;

      import dev.xstats.annotations.*;
      import java.util.concurrent.*;

      public class Main {
        enum Op { GET, PUT }

        @Counter(outcome = true)
        static void check(boolean isBad) { if (isBad) throw new IllegalStateException(); }

        @TimeVal(outcome = true, by = Op.class, buckets = {"1ms", "1.5 s"})
        static long serve(Op op, boolean isBad) { if (isBad) throw new IllegalStateException(); return 1; }

        @TimeVal(outcome = true, sampleEvery = 2)
        Main(boolean isBad) { if (isBad) throw new IllegalStateException(); }

        @TimeVal(async = true, outcome = true)
        static <T extends CompletionStage<String>> T fetch(T stage, boolean isBad) {
          if (isBad) throw new IllegalStateException();
          return stage;
        }

        @TimeVal(async = true, by = Op.class)
        static CompletableFuture<String> chain(Op op, CompletableFuture<String> stage) { return stage; }

        static void quietly(Runnable call) { try { call.run(); } catch (IllegalStateException expected) { return; } }

        static String pause(String text) {
          for (long start = System.nanoTime(); System.nanoTime() - start < 100_000_000; ) Thread.yield();
          return text;
        }

        public static void main(String[] args) {
          for (int i = 0; i < 5; i++) {
            boolean isBad = i < 2;
            quietly(() -> check(isBad));
            quietly(() -> serve(Op.PUT, isBad));
            quietly(() -> new Main(isBad));
          }
          serve(Op.GET, false);
          serve(null, false);
          CompletableFuture<String> late = new CompletableFuture<>();
          if (fetch(late, false) != late || fetch(null, false) != null) throw new AssertionError();
          late.complete(pause("late"));
          fetch(new CompletableFuture<String>(), false).cancel(true);
          fetch(new CompletableFuture<String>(), false).completeExceptionally(new Error());
          fetch(new CompletableFuture<String>(), false);
          quietly(() -> fetch(late, true));
          CompletableFuture<String> chained = chain(Op.GET, new CompletableFuture<>());
          chained.thenApply(Main::pause);
          chained.complete("now");
          //READ
        }
      }
      """;
  private static final String READ =
      """
      dev.xstats.StatValue serve = MainStats.SERVE.read();
      System.out.println(serve.count() + " " + serve.failed(true).count() + " " + serve.by(Op.PUT).count()
          + " " + serve.by(Op.PUT).failed(false).count() + " " + serve.failed(false).by(Op.GET).count());
      System.out.println((MainStats.FETCH.read().failed(false).max() >= 100_000_000)
          + " " + (MainStats.CHAIN.read().max() >= 100_000_000));
      """;

  @TempDir Path folder;

  private Outcome run(Object path, String... options) {
    return new Project(folder).run("java", "-cp", path, List.of(options), "app.Main");
  }

  @Test
  void failuresAreKeptApartAndAFutureIsTimedToItsEnd() {
    Project project =
        new Project(folder).write("src/app/Main.java", PROGRAM.replace("//READ", READ));
    assertThat(project.javac("-Xlint:all,-processing", "-Werror").succeeded().err()).isEmpty();

    assertThat(
            run(
                    Built.path(Built.LIBRARIES, "out"),
                    "-Dxstats.statsfile=s.json,s.prom",
                    "-Dxstats.tracefile=t.txt")
                .quietOut())
        .isEqualTo("7 2 5 3 1\ntrue true\n");

    assertThat(Xstats.cells(Xstats.run("summary", folder.resolve("s.json")).quietOut()))
        .containsAtLeast(
            "CHECK[ok] count 3",
            "CHECK[failed] count 2",
            "NEW[ok] count 3",
            "NEW[failed] count 2",
            "SERVE[GET/ok] count 1",
            "SERVE[PUT/ok] count 3",
            "SERVE[PUT/failed] count 2",
            "SERVE[(other)] count 1",
            "FETCH[ok] count 2",
            "FETCH[failed] count 3",
            "CHAIN[GET] count 1");
    ReportSchema.check(project.read("s.json"));
    assertThat(project.read("t.txt")).containsMatch("SERVE.PUT/failed");
    String labels =
        "{file=\"s.prom\",op=\"PUT\",outcome=\"failed\",row=\"SERVE\",table=\"app.Main\"";
    assertThat(project.read("s.prom").lines().toList())
        .containsAtLeast(
            "xstats_main_serve_count_total" + labels + "} 2",
            "xstats_main_serve_distribution_seconds_bucket" + labels + ",le=\"1.5\"} 2",
            "xstats_main_serve_distribution_seconds_count" + labels + "} 2");
    assertThat(project.read("s.prom")).doesNotContain("upto");
    assertThat(
            new Command(folder, Built.needProgram("promtool"), "check", "metrics")
                .input(folder.resolve("s.prom"))
                .run()
                .quietOut())
        .isEmpty();
  }

  @Test
  void aLibraryWithThemRunsWithAndWithoutTheRuntime() {
    new Project(folder)
        .write("src/app/Main.java", PROGRAM)
        .javac("-Axstats.optional=true", "--release", "8", "-Xlint:-options")
        .succeeded();
    assertThat(run("out").quietOut()).isEmpty();
    assertThat(run(Built.path(Built.LIBRARIES, "out"), "-Dxstats.statsfile=stdout").quietOut())
        .containsMatch("FETCH.failed.: +3 ");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "@TimeVal(buckets = {\"2ms\", \"1ms\"}) void m() {} | [XStatsBuckets]",
        "@TimeVal(buckets = {\"1s\", \"1000ms\"}) void m() {} | edge 2 is not above",
        "@TimeVal(buckets = {\"10\", \"1kb\"}) void m() {} | one of the units",
        "void m(@IntVal(buckets = {3, 3}) int n) {} | edge 2 is not above",
        "@TimeVal(async = true) java.util.concurrent.Future<?> m() { return null; } | [XStatsAsync]",
        "@StatsTable enum T { @Counter(outcome = true) A } | [XStatsOutcome]",
        "enum Outcome { A } @Counter(outcome = true, by = Outcome.class) void m(Outcome o) {} | both give the label"
      })
  void aMistakeIsOneErrorOnItsLine(String member, String message) {
    String err = compile(member).err();
    assertThat(err).contains(message);
    assertThat(err).contains("Main.java:2: error");
    assertThat(err).contains("1 error");
  }

  private Outcome compile(String member) {
    return new Project(folder)
        .write("src/Main.java", "import dev.xstats.annotations.*; class Main {\n" + member + "\n}")
        .javac("-Werror");
  }

  @Test
  void aFutureWithoutAsyncGetsANoteThatFailsNoBuild() {
    assertThat(
            compile("@TimeVal java.util.concurrent.CompletableFuture<?> m() { return null; }")
                .succeeded()
                .err())
        .contains("add async = true");
  }

  @Test
  void theSettingGivesEdgesToTimersWithPercentilesOrOneWarning() {
    Project project =
        new Project(folder)
            .write(
                "src/app/Main.java",
                "package app; public class Main { @dev.xstats.annotations.TimeVal(percentiles = true) public static void main(String[] a) {} }");
    project.javac().succeeded();
    String path = Built.path(Built.LIBRARIES, "out");

    run(path, "-Dxstats.statsfile=s.prom", "-Dxstats.buckets=500us, 1H").quietOut();
    assertThat(project.read("s.prom")).contains("le=\"3600\"} 1\n");
    assertThat(project.read("s.prom")).doesNotContain("upto");
    assertThat(run(path, "-Dxstats.statsfile=s.prom", "-Dxstats.buckets=2ms,1ms").onlyWarning())
        .contains("rising order");
    assertThat(project.read("s.prom")).contains("upto");
  }
}
