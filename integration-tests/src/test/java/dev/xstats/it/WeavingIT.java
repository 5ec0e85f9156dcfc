package dev.xstats.it;

import static com.google.common.truth.Truth.assertThat;

import dev.xstats.it.programs.Woven;
import dev.xstats.it.support.Built;
import dev.xstats.it.support.Project;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Woven code in real JVMs. */
@Order(6)
@Execution(ExecutionMode.CONCURRENT)
class WeavingIT {
  private static final String SAMPLE = "dev.xstats.samples.store.Bank";
  private static final String SAMPLE_SOURCES = "samples/src/main/java/dev/xstats/samples/";
  private static final String SAMPLE_OUTPUT = "After 1000 transfers the bank holds 50000\n";

  @TempDir Path folder;

  private Project project;

  @BeforeEach
  void makeProject() {
    project = new Project(folder);
  }

  @ParameterizedTest
  @ValueSource(strings = {"-Xint", "-Xmixed", "-Dxstats.tracefile=trace.txt"})
  void everyEntryHasOneExitEvenWhenTheStackOverflows(String mode) {
    String out =
        Built.program(folder, Woven.class, "-Xss256k", "-Dxstats.statsfile=stdout", mode, "exits")
            .run()
            .succeeded()
            .out();

    assertThat(out)
        .contains("caught\ndepth 5: 5\nFrozen.java\nleft: Optional.empty\nmissed: 0\nopen: 0\n");
    assertThat(out)
        .containsMatch("CATCHES_ITS_OWN: +1 .*\n.*CALLS_A_THROWER: +1 .*\n.*THROWER: +2 ");
  }

  @Test
  void threadsWhoseStacksOverflowTogetherLoseNoExit() {
    assertThat(Built.program(folder, Woven.class, "-Xss256k", "threads").run().succeeded().out())
        .isEqualTo("missed: 0\nopen: 0\n");
  }

  @Test
  void theTopTierCompilesAWovenSynchronizedBlockWhileOffAndOn() {
    String out =
        Built.program(
                folder,
                Woven.class,
                "-Dxstats.profiledir=profile",
                "-Dxstats.profilemask=none",
                "-Xbatch",
                "-XX:+PrintCompilation",
                "-Xlog:monitormismatch=trace",
                "-XX:CompileCommand=quiet",
                // With -Xbatch every compilation is waited for, so the others are put off.
                "-XX:CompileThresholdScaling=20",
                "-XX:CompileCommand=CompileThresholdScaling,*Woven::locked,0.05",
                "hot")
            .run()
            .quietOut();

    assertThat(out).contains("66666 40000\n");
    assertThat(out)
        .doesNotContainMatch(
            "(?i)monitor mismatch|::locked.*COMPILE SKIPPED|not compilable.*::locked");
    assertThat(
            out.lines().filter(line -> line.matches(".* 4 +\\S+::locked \\(\\d+ bytes\\)")).count())
        .isAtLeast(2);
  }

  @Test
  void aThreadThatAnInitialiserWaitsForIsNotHeldUp() {
    assertThat(
            Built.program(folder, Woven.class, "-Dxstats.tracefile=t", "initialiser")
                .run()
                .quietOut())
        .isEqualTo("0\n");
  }

  @Test
  void withEveryMaskNoneTheSamplesCallNoProbeAndOneNeedsNoJar() {
    Project samples = new Project(Built.ROOT.resolve(SAMPLE_SOURCES));
    samples.contents(".").keySet().stream()
        .filter(name -> !name.endsWith("package-info.java"))
        .forEach(name -> project.write("src/" + name, samples.read(name)));
    project.withSources("src");
    Path jspecify = Built.jarOf("org.jspecify.annotations.Nullable");
    String probeCall =
        "Method \\S*(Stats(\\$\\w+)?\\.(count|record|start|stop|add|set|trace)|Trace\\.(printf|message|enabled)|Profile\\.value|XStatsRegions|link/Weaving)";

    for (String mask : List.of("all", "none")) {
      project
          .javac(
              "-cp",
              Built.path(Built.LIBRARIES, jspecify),
              Stream.of("stats", "trace", "profile")
                  .map(kind -> "-Axstats." + kind + "=" + mask)
                  .toList())
          .quietOut();
      List<String> classes =
          project.contents("out").keySet().stream()
              .filter(name -> name.endsWith(".class") && !name.matches(".*Stats[$.].*"))
              .map(name -> "out/" + name)
              .toList();
      String code = project.run("javap", "-p", "-c", classes).quietOut();
      assertThat(Pattern.compile(probeCall).matcher(code).find()).isEqualTo(mask.equals("all"));
    }
    assertThat(project.run("java", "-cp", "out", SAMPLE).quietOut()).isEqualTo(SAMPLE_OUTPUT);
    assertThat(project.run("java", "-cp", "out", "app.Main").quietOut()).isEmpty();
  }

  @Test
  void theCommandWeavesAsJavacDoes() {
    project.withSources("src").write("src/app/Conduit.java", Project.CONDUIT);
    project.javac("-Axstats.trace=^G", "-s", "generated").quietOut();
    project
        .javac("-Axstats.trace=^G", "-s", "generated", "-Axstats.weave=false", "-d", "plain")
        .succeeded();

    project
        .run("java", "-jar", Built.CLI, "weave", "plain", "-o", "woven", "--trace-mask", "^G")
        .succeeded();

    assertThat(project.contents("plain")).isNotEqualTo(project.contents("out"));
    assertThat(project.contents("woven")).isEqualTo(project.contents("out"));
  }
}
