package dev.xstats.it;

import static com.google.common.truth.Truth.assertThat;

import dev.xstats.it.programs.Operated;
import dev.xstats.it.support.Built;
import dev.xstats.it.support.Command;
import dev.xstats.it.support.Dialogue;
import dev.xstats.it.support.Outcome;
import dev.xstats.it.support.PerfettoTrace;
import dev.xstats.it.support.Profiles;
import dev.xstats.it.support.Project;
import dev.xstats.it.support.QuickJvm;
import dev.xstats.it.support.Server;
import dev.xstats.it.support.SharedClasses;
import dev.xstats.it.support.Unaware;
import dev.xstats.it.support.Xstats;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** {@code xstats record}, on JVMs that it starts and on those that it attaches to. */
@Order(2)
@Execution(ExecutionMode.CONCURRENT)
@Timeout(value = 240, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class RecordIT {
  private static final String SQL_OF_500 = "23505 500 747508 n99 500 39";
  private static final String PRICE = "dev.xstats.samples.boot.Shop.price(int)";
  private static final List<Object> JAVA = List.of(Built.jdk("java"), QuickJvm.OPTIONS);

  private static String unaware;

  @TempDir Path folder;

  @BeforeAll
  static void compile(@TempDir Path shared) {
    unaware = Unaware.compileIn(shared);
  }

  private Command record(Object... arguments) {
    return new Command(
        folder,
        JAVA,
        SharedClasses.OF_CLI,
        "-jar",
        Built.CLI,
        "record",
        "-o",
        "run",
        List.of(arguments));
  }

  /** Starts recording a process, and returns once that has begun. */
  private Server attach(long pid, Object... options) throws Exception {
    Server record = record(List.of(options), pid).start();
    record.awaitOutput("(recording process)");
    return record;
  }

  private Dialogue startUnaware() throws IOException {
    Dialogue program = new Dialogue(folder, "-cp", unaware, "app.Main");
    assertThat(program.ask("work 1")).isEqualTo("0");
    return program;
  }

  private Path script(String lines) throws IOException {
    return Files.writeString(folder.resolve("input"), lines);
  }

  private long calls(String region) {
    return Profiles.calls(folder.resolve("run"), region);
  }

  @Test
  void aChildKeepsItsStreamsAndStatusAndItsCallsAreExact() throws IOException {
    new Project(folder).write("run/stats.txt", "the user's").write("run/run.json", "the user's");
    Outcome outcome =
        record("--methods", "org.h2.**,app.Work", "--trace", "--", JAVA, "-cp", unaware, "app.Main")
            .input(script("sql 500\nwork 7\nexit 3\n"))
            .run();

    assertThat(outcome.status()).isEqualTo(3);
    assertThat(outcome.out()).isEqualTo(SQL_OF_500 + "\n0\n");
    assertThat(outcome.err())
        .containsMatch("(?s)^leaving\n.*Top methods.*org.h2.*run/report.html\n");
    assertThat(outcome.warnings()).isEmpty();
    assertThat(List.of(calls(Unaware.INSERT), calls(Unaware.STEP))).containsExactly(500L, 7L);
    assertThat(new Project(folder).contents("run").keySet())
        .containsAtLeast(
            "stats.json", "run.pftrace", "trace.txt", "report.html", "stats.txt", "run.json");
  }

  @Test
  void aScriptsJvmIsRecordedAndBusyShortMethodsAreListedAsThrottled() throws IOException {
    // The throttle's passes are at most 5 s apart.
    String pipeline =
        "(echo work 200000; echo sleep 7000) | \"$0\" -XX:TieredStopAtLevel=1 -cp \"$1\" app.Main";

    Outcome outcome =
        record("--methods", "app.Work", "--", "sh", "-c", pipeline, Built.jdk("java"), unaware)
            .run();

    assertThat(outcome.succeeded().err()).containsMatch("Throttled.*\n  app.Work.step\\(int\\)\n");
  }

  @Test
  void aSignalToTheCommandAndItsChildAlikeStillGivesEveryFile() throws Exception {
    String patterns = "dev.xstats.samples.boot.**";
    try (Server record = record("--methods", patterns, "--", JAVA, "-jar", Built.BOOT).start()) {
      askPrices(record, 2);
      // As Ctrl-C does, to the whole process group.
      ProcessHandle.of(record.pid()).orElseThrow().children().forEach(ProcessHandle::destroy);
      assertThat(record.stop().err()).contains("Top methods");
    }

    assertThat(calls(PRICE)).isEqualTo(2);
  }

  @Test
  void anAttachCoversItsOwnPeriodOfH2AndCtrlCEndsIt() throws Exception {
    try (Dialogue program = startUnaware()) {
      assertThat(program.ask("sql 500")).isEqualTo(SQL_OF_500);
      try (Server record = attach(program.process.pid(), "--methods", "org.h2.**", "--precise")) {
        assertThat(program.ask("sql 500")).isEqualTo(SQL_OF_500);
        assertThat(record.stop().out())
            .containsMatch("(?s)Top methods:.*The page is run/report.html");
      }
      assertThat(program.ask("sql 500")).isEqualTo(SQL_OF_500);

      assertThat(calls(Unaware.INSERT)).isEqualTo(500);
      // On a busy machine the timeline's writer falls behind, which the profile does not show.
      assertThat(program.stderr()).doesNotContainMatch("XStats warning: (?!the event buffers)");
    }
  }

  @Test
  void afterAKillTheClassesAreRestoredAndAnotherRecordWorks() throws Exception {
    try (Dialogue program = startUnaware()) {
      String plain = program.ask("position");
      try (Server unused = attach(program.process.pid(), "--methods", "app.**")) {
        assertThat(program.ask("position")).isNotEqualTo(plain);
      }
      while (!program.ask("position").equals(plain)) {
        Thread.sleep(20);
      }

      try (Server record = attach(program.process.pid(), "--methods", "app.**", "--precise")) {
        program.ask("work 5");
        record.stop();
      }

      assertThat(calls(Unaware.STEP)).isEqualTo(5);
      assertThat(PerfettoTrace.whole(folder.resolve("run/run.pftrace")).named(Unaware.STEP))
          .hasSize(5);
      assertThat(program.ask("position")).isEqualTo(plain);
    }
  }

  @Test
  void fiftyRoundsUnderLoadChangeNoResultAndLeaveNothing() throws Exception {
    // The JIT keeps its profiles in the metaspace too, and goes on adding to them for a long time.
    try (Dialogue program = new Dialogue(folder, "-Xint", "-cp", unaware, "app.Main")) {
      program.ask("load");
      // The first collection under a recording loads the JDK's classes that report pauses.
      try (Server first = attach(program.process.pid(), "--methods", "app.Work")) {
        program.ask("usage");
        first.stop();
      }
      // JDK 17 itself leaks when it retransforms some classes, such as Main, even unchanged.
      String pattern = Runtime.version().feature() >= 25 ? "app.**" : "app.Work";
      List<Long> early = List.of();
      for (int round = 1; round <= 50; round++) {
        Path run = folder.resolve("run");
        Xstats.run(
                "record", "-o", run, "--methods", pattern, "--for", "100ms", program.process.pid())
            .succeeded();
        early = round == 1 ? usage(program) : early;
      }
      List<Long> late = usage(program);

      System.out.println("Heap, metaspace and threads after 1 and 50 rounds: " + early + late);
      assertThat(program.ask("work 1")).isEqualTo("0");
      assertThat(late.get(0) - early.get(0)).isLessThan(200_000);
      assertThat(late.get(1) - early.get(1)).isLessThan(200_000);
      assertThat(late.get(2)).isAtMost(early.get(2));
    }
  }

  private static List<Long> usage(Dialogue program) {
    return Stream.of(program.ask("usage").split(" ")).map(Long::valueOf).toList();
  }

  @Test
  void aProgramsOwnProbesAreRecordedBesideItsOwnReport() throws Exception {
    String path = Built.path(Built.TEST_CLASSES, Built.LIBRARIES);
    Dialogue program =
        new Dialogue(folder, "-Dxstats.statsfile=own.txt", "-cp", path, Operated.class.getName());
    try (program) {
      program.ask("work");
      try (Server record = attach(program.process.pid())) {
        program.ask("work");
        record.stop();
      }
      program.ask("work");
    }

    assertThat(Xstats.run("summary", folder.resolve("run/stats.json")).succeeded().out())
        .containsMatch("PUT +count +10\n");
    assertThat(new Project(folder).read("own.txt")).containsMatch("PUT: +30 ");
  }

  @Test
  void aTimelineEndsAtItsCapAndTheProfileGoesOn() throws IOException {
    Outcome outcome =
        record("--methods", "app.Work", "--precise", "--", JAVA, "-cp", unaware, "app.Main")
            .input(script("work 12000000\n"))
            .run();

    long bytes = Files.size(folder.resolve("run/run.pftrace"));
    // On a busy machine the writer may drop so much that the file stays small.
    assertThat(outcome.succeeded().err().contains("run.pftrace ends early"))
        .isEqualTo(bytes >= 64 << 20);
    assertThat(bytes).isLessThan(100 << 20);
    assertThat(calls(Unaware.STEP)).isEqualTo(12_000_000);
  }

  @Test
  void badPatternsAndAProgramWithNoProbesGetOneMessageEach() throws IOException {
    try (Dialogue program = startUnaware()) {
      List<Object> common =
          List.of("record", "-o", folder.resolve("run"), "--for", "100ms", program.process.pid());
      Outcome typo =
          Xstats.run(
              Stream.concat(common.stream(), Stream.of("--methods", "app.Wrok,app.Work::stpe"))
                  .toArray());
      Outcome jdk =
          Xstats.run(
              Stream.concat(common.stream(), Stream.of("--methods", "javax.sql.*")).toArray());

      assertThat(typo.err().split("matches 'app.Wrok' \\(nearest: app.Work,", -1)).hasLength(2);
      assertThat(typo.err()).contains("matches 'app.Work::stpe' (nearest: step,");
      assertThat(jdk.status()).isEqualTo(1);
      assertThat(jdk.err()).contains("'javax.sql.*' names classes of the JDK");
    }
    try (Dialogue program = startUnaware()) {
      Outcome none = Xstats.run("record", "-o", folder.resolve("run"), program.process.pid());

      assertThat(none.status()).isEqualTo(1);
      assertThat(none.err()).contains("has used no probe of XStats");
    }
  }

  private static void askPrices(Server shop, int times) throws Exception {
    URI page = URI.create("http://127.0.0.1:" + shop.awaitOutput("port (\\d+)\n") + "/price/3");
    for (int i = 0; i < times; i++) {
      try (var in = page.toURL().openStream()) {
        assertThat(new String(in.readAllBytes(), StandardCharsets.UTF_8)).isEqualTo("297");
      }
    }
  }

  @Test
  void springBootIsRecordedFromItsStart() throws Exception {
    String patterns = "dev.xstats.samples.boot.**,org.springframework.web.servlet.*";
    try (Server record = record("--methods", patterns, "--", JAVA, "-jar", Built.BOOT).start()) {
      askPrices(record, 25);
      assertThat(record.stop().err()).contains("The page is");
    }

    assertThat(calls(PRICE)).isEqualTo(25);
    assertThat(
            calls(
                "org.springframework.web.servlet.DispatcherServlet.doDispatch(HttpServletRequest, HttpServletResponse)"))
        .isEqualTo(25);
  }

  @Test
  void springBootIsRecordedWhileItRuns() throws Exception {
    try (Server shop = new Command(folder, JAVA, "-jar", Built.BOOT).start()) {
      askPrices(shop, 3);
      try (Server record = attach(shop.pid(), "--methods", "dev.xstats.samples.boot.**")) {
        askPrices(shop, 25);
        record.stop();
      }
      askPrices(shop, 3);
    }

    assertThat(calls(PRICE)).isEqualTo(25);
  }

  @Test
  void weaveEntersSpringBootsNestedJarsAndKeepsItsScript() throws IOException {
    Path woven = folder.resolve("woven.jar");
    String run = "org.springframework.boot.SpringApplication.run(String[])";
    Xstats.run(
            "weave",
            Built.BOOT,
            "-o",
            woven,
            "--profile",
            "org.springframework.boot.SpringApplication")
        .succeeded();

    String classPath = Built.path(Built.RUNTIME, woven);
    new Command(
            folder,
            JAVA,
            "-cp",
            classPath,
            "org.springframework.boot.loader.launch.JarLauncher",
            "once")
        .env("XSTATS_PROFILEDIR", "run")
        .run()
        .quietOut();

    assertThat(calls(run)).isEqualTo(1);
    assertThat(Files.readString(woven, StandardCharsets.ISO_8859_1).substring(0, 11))
        .isEqualTo("#!/bin/bash");
    assertThat(Files.isExecutable(woven)).isTrue();
  }
}
