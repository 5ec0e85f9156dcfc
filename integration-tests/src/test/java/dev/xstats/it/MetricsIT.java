package dev.xstats.it;

import static com.google.common.truth.Truth.assertThat;

import dev.xstats.it.programs.Exported;
import dev.xstats.it.support.Built;
import dev.xstats.it.support.Command;
import dev.xstats.it.support.Outcome;
import dev.xstats.it.support.Project;
import dev.xstats.it.support.QuickJvm;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Micrometer's page and the {@code .prom} file, for rows and tags that might break them. */
@Execution(ExecutionMode.CONCURRENT)
class MetricsIT {
  private static final String BINDING =
      """
      package app;
      import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
      public class Bind {
        public static void main(String[] args) {
          var registry = new SimpleMeterRegistry();
          new dev.xstats.micrometer.XStatsMetrics().bindTo(registry);
          Main.main(args);
          registry.find("xstats.net.put.summed").gauges().forEach(g -> System.out.print(g.value()));
          System.out.print(" of " + registry.getMeters().size());
        }
      }
      """;

  private static final String REDEPLOYING =
      """
      import io.micrometer.core.instrument.*;
      import io.micrometer.core.instrument.simple.*;
      import java.net.*;

      public class Main {
        static ClassLoader deploy(int events) throws Exception {
          ClassLoader loader = new URLClassLoader(new URL[] {new java.io.File("app/").toURI().toURL()});
          loader.loadClass("WebStats").getMethod("countHit", long.class).invoke(null, events);
          return loader;
        }

        static double read(MeterRegistry registry) throws Exception {
          Thread.sleep(150);
          return registry.get("xstats.web.hit.count").tag("table", "Web").functionCounter().count();
        }

        @dev.xstats.annotations.StatsTable(className = "OtherStats")
        enum Web { @dev.xstats.annotations.Counter(by = Thread.State.class) HIT }

        public static void main(String[] args) throws Exception {
          MeterRegistry registry = new SimpleMeterRegistry();
          new dev.xstats.micrometer.XStatsMetrics().bindTo(registry);
          ClassLoader first = deploy(1000);
          System.out.println(read(registry));
          var unloaded = new java.lang.ref.WeakReference<>(first);
          first = null;
          while (!unloaded.refersTo(null)) System.gc();
          System.out.println(read(registry));
          registry.clear();
          new dev.xstats.micrometer.XStatsMetrics().bindTo(registry);
          ClassLoader second = deploy(5);
          OtherStats.countHit(Thread.State.NEW);
          System.out.println(read(registry));
          System.out.println(registry.find("xstats.web.hit.count").meters().stream()
              .map(meter -> meter.getId().getTags().stream().map(Tag::getKey).toList()).distinct().toList());
          java.lang.ref.Reference.reachabilityFence(second);
        }
      }
      """;

  private static final String BRIDGE =
      Built.path(
          Built.MICROMETER,
          Built.jarOf("io.micrometer.core.instrument.Meter"),
          Built.jarOf("io.micrometer.common.KeyValue"));

  @TempDir static Path folder;

  /** Runs {@link Exported}, which leaves {@code last.prom} too. */
  static void export(Path into, String when) throws IOException {
    new Command(
            Files.createDirectories(into),
            Built.jdk("java"),
            QuickJvm.OPTIONS,
            "-cp",
            Built.path(Built.TEST_CLASSES, Built.SERVICE),
            Exported.class.getName(),
            when)
        .env("XSTATS_STATSFILE", "last.prom")
        .run()
        .succeeded();
  }

  @BeforeAll
  static void exportAndCompile() throws IOException {
    export(folder, "early");
    export(folder.resolve("late"), "late");
    new Project(folder)
        .withSources("src")
        .write("src/app/Bind.java", BINDING)
        .write(
            "src/module-info.java",
            "module app { requires dev.xstats; requires dev.xstats.micrometer; }")
        .javac("-p", Built.path(Built.LIBRARIES, BRIDGE))
        .succeeded();
  }

  /** The lines of a page, with each sample's value as a double and without the file's label. */
  private static List<String> lines(String name) {
    return new Project(folder)
        .read(name)
        .lines()
        .filter(line -> !line.startsWith("# XStats") && !line.startsWith("# HELP"))
        .map(line -> line.startsWith("#") ? line : normalised(line))
        .toList();
  }

  private static String normalised(String sample) {
    int space = sample.lastIndexOf(' ') + 1;
    return sample.substring(0, space).replace("file=\"before.prom\",", "")
        + Double.valueOf(sample.substring(space));
  }

  @ParameterizedTest
  @ValueSource(strings = {"scrape.txt", "before.prom", "last.prom"})
  void promtoolAcceptsIt(String name) {
    Command check = new Command(folder, Built.needProgram("promtool"), "check", "metrics");
    assertThat(check.input(folder.resolve(name)).run().quietOut()).isEmpty();
  }

  @Test
  void bothOutputsHaveTheSameLinesWheneverTheBinderCame() {
    assertThat(lines("scrape.txt")).containsExactlyElementsIn(lines("before.prom"));
    assertThat(lines("late/scrape.txt")).containsExactlyElementsIn(lines("before.prom"));
  }

  @Test
  void rowsWithLikeNamesAreToldApartAndNoTextAddsALine() {
    Map<String, Double> sums =
        lines("before.prom").stream()
            .filter(line -> !line.startsWith("# "))
            .collect(
                Collectors.toMap(
                    line -> line.split("[{ ]", 2)[0],
                    line -> Double.valueOf(line.substring(line.lastIndexOf(' '))),
                    Double::sum));
    assertThat(sums.keySet().stream().filter(name -> !name.startsWith("xstats_nic_")).toList())
        .isEmpty();
    assertThat(sums)
        .containsAtLeast(
            "xstats_nic_put_count_total", 2.0,
            "xstats_nic_put_summed", -10.0,
            "xstats_nic_put_max", -3.0,
            "xstats_nic_put_count_count_total", 20.0,
            "xstats_nic_put_total_count_total", 30.0,
            "xstats_nic_put_max_current", 40.0,
            "xstats_nic_sent_count_bytes_total", 10.0,
            "xstats_nic_wait_time_seconds_total", 1.5e-6,
            "xstats_nic_odd_unit_current", 0.0);
  }

  private static Outcome bind(Object runtime, String... options) {
    String path = Built.path("out", runtime, Built.ANNOTATIONS, BRIDGE);
    return new Project(folder).run("java", List.of(options), "-p", path, "-m", "app/app.Bind");
  }

  @Test
  void theBinderWorksOnTheModulePathAndLeavesAGivenMaskAlone() {
    assertThat(bind(Built.RUNTIME).succeeded().out()).isEqualTo("32.0 of 8");
    assertThat(bind(Built.RUNTIME, "-Dxstats.statsmask=none").succeeded().out()).isEqualTo(" of 1");
  }

  @Test
  void theOldestMicrometerKeepsACounterOverARedeploymentAndGetsOneSetOfKeys() {
    String path =
        Built.path(
            Built.LIBRARIES,
            Built.MICROMETER,
            Path.of("target/dependency/oldest-micrometer.jar").toAbsolutePath());
    Project project =
        new Project(folder.resolve("oldest"))
            .write("src/Main.java", REDEPLOYING)
            .write(
                "app/Web.java",
                "import dev.xstats.annotations.*; @StatsTable public enum Web { @Counter HIT }");
    project.javacOn(List.of("app/Web.java"), "-d", "app").succeeded();
    project.javac("-cp", path).succeeded();

    assertThat(project.run("java", "-cp", Built.path(path, "out"), "Main").succeeded().out())
        .isEqualTo("1000.0\n1000.0\n1005.0\n[[row, state, table]]\n");
  }

  @Test
  void aFilesHelpLinesAreTheSameInEveryProgram() {
    assertThat(new Project(folder).read("before.prom"))
        .contains("# HELP xstats_nic_put_count_total total since the start\n");
  }

  @Test
  void aRuntimeThatLacksWhatTheBinderNeedsGivesOneWarning() throws IOException {
    Path older = Files.copy(Built.RUNTIME, folder.resolve("older.jar"));
    try (FileSystem jar = FileSystems.newFileSystem(older)) {
      Files.delete(jar.getPath("dev/xstats/bridge/Feed.class"));
    }
    Outcome outcome = bind(older).succeeded();
    assertThat(outcome.onlyWarning()).contains("xstats-runtime of its own release or a later one");
    assertThat(outcome.out()).isEqualTo(" of 0");
  }
}
