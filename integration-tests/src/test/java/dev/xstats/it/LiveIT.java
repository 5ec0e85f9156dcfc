package dev.xstats.it;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.xstats.it.programs.Container;
import dev.xstats.it.programs.Operated;
import dev.xstats.it.support.Built;
import dev.xstats.it.support.Command;
import dev.xstats.it.support.Dialogue;
import dev.xstats.it.support.Outcome;
import dev.xstats.it.support.Server;
import dev.xstats.it.support.Unaware;
import dev.xstats.it.support.Xstats;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code xstats live}, on JVMs that these tests start with no XStats setting. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LiveIT {
  private static final String CLASS_PATH = Built.path(Built.TEST_CLASSES, Built.LIBRARIES);

  @TempDir Path folder;

  @BeforeAll
  static void needLinux() {
    assumeTrue(Files.exists(Path.of("/proc/self/status")), "needs Linux");
  }

  private Dialogue ready(Object... arguments) throws IOException {
    Dialogue program = new Dialogue(folder, arguments);
    program.ask("ready?");
    return program;
  }

  private Dialogue container(String option) throws IOException {
    return ready(
        option,
        "-cp",
        Built.TEST_CLASSES,
        Container.class.getName(),
        Built.TEST_CLASSES,
        Built.RUNTIME,
        Built.ANNOTATIONS);
  }

  /** The command in a JVM of its own, once it has shown a frame. */
  private Dialogue watch(Dialogue program, String... options) throws IOException {
    Stream<Object> command =
        Stream.of("-jar", Built.CLI, "live", program.process.pid(), "--interval=100ms");
    Dialogue live = new Dialogue(folder, Stream.concat(command, Stream.of(options)).toArray());
    live.await(line -> line.startsWith("ROW "));
    return live;
  }

  private static Outcome glance(Process process, String mask) {
    return Xstats.run("live", process.pid(), "--for", "200ms", "--mask", mask);
  }

  /** From Java 21 on, the JVM itself tells of an agent. */
  private static void assertUndisturbed(Dialogue program) {
    assertThat(program.process.isAlive()).isTrue();
    assertThat(program.stderr().lines().filter(line -> !line.startsWith("WARNING: "))).isEmpty();
  }

  @Test
  void showsTheRatesOfASampleAndLeavesItOff() throws Exception {
    try (Dialogue heat = new Dialogue(folder, "-jar", Built.SAMPLES, 2, Integer.MAX_VALUE)) {
      Outcome on;
      do {
        Thread.sleep(200);
        on = glance(heat.process, "all");
      } while (heat.process.isAlive()
          && (on.err().matches("(?s).*(still starting|not yet loaded|not a JVM).*")
              || (on.status() == 0 && !on.out().contains("Net.PUT "))));
      assertThat(String.join("\n", Xstats.cells(on.quietOut())))
          .containsMatch("\nNet.PUT P [1-9][0-9.]* [1-9]\\d* [1-9]\\d* 512 ");
      assertThat(on.out()).doesNotContain("\033");
      assertThat(glance(heat.process, "none").quietOut())
          .containsMatch("program's none. Not shown: 0 idle, [1-9]\\d* off\nROW .*\n\n$");
      assertUndisturbed(heat);
    }
  }

  @Test
  void countsExactlyAndComposesWithAnotherWatcherAndTheProgram() throws Exception {
    try (Dialogue program = ready("-cp", CLASS_PATH, Operated.class.getName());
        Dialogue first = watch(program, "--mask=AP", "--instances", "--dump=out/last.json");
        Dialogue second = watch(program, "--mask=Rows=P;EveryKind=S")) {
      program.ask("work");
      program.ask("reset");
      program.ask("work");
      first.await(line -> line.matches("EveryKind.PUT P \\S+ 20 .* bytes"));
      first.await(line -> line.matches("EveryKind.REQUEST\\[READ] A \\S+ 10 .*"));
      first.await(line -> line.matches("EveryKind.BUFFER B - - - - - - 128 bytes"));
      assertThat(program.ask("on?")).isEqualTo("AP");

      program.ask("mask S");
      assertThat(program.ask("on?")).isEqualTo("APS");
      first.await(line -> line.startsWith("Mask: PA, beside the program's S."));
      program.ask("work");
      first.await(line -> line.matches("EveryKind.PUT@eth\\\\n0 P \\S+ 30 .*"));

      first.process.toHandle().destroy();
      first.process.waitFor();
      assertThat(first.stderr()).isEmpty();
      assertThat(program.ask("on?")).isEqualTo("PS");
      assertThat(Xstats.cells(Xstats.run("summary", folder.resolve("out")).out()).toString())
          .contains("PUT count 20");

      program.ask("block");
      program.ask("blocked?");
      second.process.destroyForcibly().waitFor();
      while (!program.ask("on?").equals("S")) {
        Thread.sleep(20);
      }
      assertUndisturbed(program);
    }
  }

  @Test
  void findsTheRuntimeOnTheModulePathAndSaysWhenItsJvmEnds() throws Exception {
    try (Dialogue program =
            ready(
                "-p",
                Built.LIBRARIES,
                "--add-modules=dev.xstats",
                "-Dxstats.jmx=yes",
                "-Dxstats.tracefile=jfr",
                "-cp",
                Built.TEST_CLASSES,
                Operated.class.getName());
        Dialogue live = watch(program)) {
      assertThat(program.ask("on?")).isEqualTo("APS");
      live.await(line -> line.matches("Rows.HIT A \\S+ 1 .*"));
      assertUndisturbed(program);
      program.process.getOutputStream().close();
      assertThat(live.process.waitFor()).isEqualTo(0);
      assertThat(live.stderr()).endsWith(" has ended\n");
    }
  }

  @Test
  void findsEachRuntimeInAChildLoaderAndPinsNone() throws IOException {
    try (Dialogue container = container("-Xrs")) {
      assertThat(glance(container.process, "all").err()).contains("has no XStats");
      container.ask("deploy");
      container.ask("deploy");
      try (Dialogue live = watch(container)) {
        container.ask("hit");
        live.await(line -> line.matches("Rows(#2)?.HIT A \\S+ 1 .*"));
        live.await(line -> line.matches("Rows(#2)?.HIT A \\S+ 2 .*"));
      }
      Outcome dump = Xstats.run("live", container.process.pid(), "--dump", folder.resolve("a.txt"));
      assertThat(dump.succeeded().out()).isEmpty();
      assertThat(dump.err()).contains("a-2.txt");
      Xstats.run("live", container.process.pid(), "--dump", folder.resolve("a.prom")).succeeded();
      assertThat(Files.readString(folder.resolve("a-2.prom"))).contains("file=\"a-2.prom\"");
      assertThat(List.of(hitsIn("a.txt"), hitsIn("a-2.txt"))).containsExactly("1", "2");
      container.ask("undeploy");
      container.ask("undeploy");
      assertThat(container.ask("pinned?")).isEqualTo("0");
      assertUndisturbed(container);
    }
  }

  private String hitsIn(String file) throws IOException {
    return Files.readString(folder.resolve(file)).replaceFirst("(?s).*HIT cnt: +(\\d+).*", "$1");
  }

  @ParameterizedTest
  @CsvSource({
    "-XX:+DisableAttachMechanism, refuses: it runs with",
    "-XX:-EnableDynamicAgentLoading, refuses the agent",
    "-Xrs, so none was sent"
  })
  void saysWhyAJvmRefuses(String option, String reason) throws IOException {
    try (Dialogue jvm = container(option)) {
      if (option.equals("-Xrs")) {
        // As a cleaner of old files does. Attach would then send a signal that ends this JVM.
        Files.delete(Path.of("/tmp/.java_pid" + jvm.process.pid()));
      }
      Outcome live = glance(jvm.process, "all");
      assertThat(live.status()).isEqualTo(1);
      assertThat(live.err()).contains(reason);
      assertThat(jvm.ask("ready?")).isEqualTo("ok");
      assertUndisturbed(jvm);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "JAVA_TOOL_OPTIONS, -Xss1m -XX:+DisableAttachMechanism",
    "JDK_JAVA_OPTIONS, @options",
    "_JAVA_OPTIONS, -XX:VMOptionsFile=options"
  })
  void sendsNoSignalToAJvmWhoseVariableDisablesAttaching(String variable, String value)
      throws Exception {
    Files.writeString(folder.resolve("options"), "-XX:+DisableAttachMechanism\n");
    String jvm = "(echo ready; sleep 60) | exec \"$0\" -XX:-UsePerfData -cp \"$1\" $2";
    String path = Built.path(Built.TEST_CLASSES, Built.LIBRARIES);
    try (Server shell =
        new Command(folder, "sh", "-c", jvm, Built.jdk("java"), path, Operated.class.getName())
            .env(variable, value)
            .start()) {
      shell.awaitOutput("(ok)");
      long pid =
          ProcessHandle.of(shell.pid())
              .orElseThrow()
              .descendants()
              .filter(child -> child.info().command().orElse("").endsWith("/java"))
              .findAny()
              .orElseThrow()
              .pid();

      assertThat(Xstats.run("live", pid).err()).contains("refuses: it runs with");
    }
  }

  @Test
  void findsARuntimeThatHasOnlyRegions() throws Exception {
    String plain = Unaware.compileIn(folder);
    Xstats.run("weave", folder.resolve("out"), "-o", folder.resolve("woven"), "--profile", "app.**")
        .succeeded();
    try (Dialogue jvm =
        new Dialogue(folder, "-cp", Built.path("woven", plain, Built.RUNTIME), "app.Main")) {
      jvm.ask("work 1");
      Path dump = folder.resolve("report.json");

      Xstats.run("live", jvm.process.pid(), "--dump", dump).succeeded();

      assertThat(Files.readString(dump)).contains("xstats-report");
    }
  }

  @Test
  void neverSignalsAnotherProgram() throws Exception {
    Process cat = new ProcessBuilder("cat").start();
    try {
      String refusal = "xstats: process " + cat.pid() + " (cat) is not a JVM\n";
      assertThat(glance(cat, "all")).isEqualTo(new Outcome(1, "", refusal));
    } finally {
      cat.getOutputStream().close();
    }
    assertThat(cat.waitFor()).isEqualTo(0);
    assertThat(glance(cat, "all").err()).contains("there is no process " + cat.pid());
  }
}
