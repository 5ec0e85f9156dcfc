package dev.xstats.it;

import static com.google.common.truth.Truth.assertThat;

import dev.xstats.it.programs.Regions;
import dev.xstats.it.support.Built;
import dev.xstats.it.support.Command;
import dev.xstats.it.support.Outcome;
import dev.xstats.it.support.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Profiles of real JVMs. */
@Execution(ExecutionMode.CONCURRENT)
class ProfileIT {
  private static final String FIRST = "out/profile.0.0.0";
  private static final String ALL_METRICS = "-Dxstats.profilemetrics=time,cpu,alloc";

  // The columns of a row.
  private static final int CALLS = 0;
  private static final int EXCLUSIVE = 2;
  private static final int INCLUSIVE = 3;

  @TempDir Path folder;

  private Command profiled(String... optionsAndArguments) {
    return Built.program(folder, Regions.class, optionsAndArguments)
        .env("XSTATS_PROFILEDIR", "out");
  }

  private Command profiledInSmallHeap(String arguments) {
    return Built.quickProgram(folder, Regions.class, ("-Xmx128m " + arguments).split(" "))
        .env("XSTATS_PROFILEDIR", "out");
  }

  private List<String> files() throws IOException {
    Path out = folder.resolve("out");
    try (Stream<Path> all = Files.walk(out)) {
      return all.filter(Files::isRegularFile).map(file -> out.relativize(file).toString()).toList();
    }
  }

  private String find(String file, String pattern) {
    Matcher found = Pattern.compile(pattern).matcher(new Project(folder).read(file));
    assertThat(found.find()).isTrue();
    return found.group(1);
  }

  private double figure(String file, String row, int column) {
    return Double.parseDouble(find(file, "\n\"" + row + "\" (.*)").split(" ", -1)[column]);
  }

  private double probeCost(String file) {
    return Double.parseDouble(find(file, "XStats probe cost</name><value>([0-9.]+)<"));
  }

  @Test
  void exitWritesTheCallsThatAreStillRunningAndKeepsItsStatus() throws IOException {
    Outcome outcome = profiled("exit-inside").run();
    assertThat(outcome).isEqualTo(new Outcome(3, "", ""));
    assertThat(files()).containsExactly("profile.0.0.0");
    assertThat(figure(FIRST, "outer", CALLS)).isEqualTo(2.0);
    assertThat(figure(FIRST, "outer", INCLUSIVE))
        .isGreaterThan(figure(FIRST, "outer => outer", INCLUSIVE));
    assertThat(probeCost(FIRST)).isGreaterThan(0.0);
  }

  @Test
  void theMaskCanBeSwitchedAndADumpReplacesTheFiles() {
    assertThat(profiled("switch").env("XSTATS_PROFILEMASK", "P").run().quietOut().strip())
        .isEqualTo("^P");
    assertThat(List.of(figure("dumped", "outer", CALLS), figure("dumped", "inner", CALLS)))
        .containsExactly(1.0, 1.0);
    assertThat(List.of(figure(FIRST, "outer", CALLS), figure(FIRST, "outer => inner", CALLS)))
        .containsExactly(2.0, 1.0)
        .inOrder();
  }

  @Test
  void withNoSettingRegionsStartNothing() throws IOException {
    String loaded = Built.program(folder, Regions.class, "-verbose:class", "nest").run().quietOut();
    assertThat(loaded).contains("dev.xstats.ManualRegion ");
    assertThat(loaded)
        .doesNotContainMatch(
            "dev\\.xstats\\.(lifecycle\\.(?!Startup|RegionSwitch)|config|profile\\.Profiler)");
    try (Stream<Path> made = Files.list(folder)) {
      assertThat(made).isEmpty();
    }
  }

  @Test
  void aFolderThatCannotBeMadeGivesOneWarningAndTheProgramRuns() throws IOException {
    Files.writeString(folder.resolve("out"), "a file");
    assertThat(profiled("nest").run().succeeded().onlyWarning()).contains("cannot write out ");
    assertThat(Files.readString(folder.resolve("out"))).isEqualTo("a file");
  }

  @Test
  void allocationIsTheProgramsAlone() {
    profiled(ALL_METRICS, "allocate").run().quietOut();
    String bytes = "out/MULTI__ALLOCATED_BYTES/profile.0.0.0";
    assertThat(figure(bytes, "outer", INCLUSIVE)).isWithin(2000).of(1_000_016);
    // Of 100,000 calls. The JVM itself allocates a few bytes on a thread whose code it compiles.
    assertThat(figure(bytes, "inner", EXCLUSIVE)).isLessThan(2000.0);
    assertThat(probeCost(bytes)).isEqualTo(0.0);
    assertThat(figure("out/MULTI__CPU_TIME/profile.0.0.0", "inner", EXCLUSIVE)).isGreaterThan(0.0);
  }

  @Test
  void virtualThreadsHaveOnlyTimeAndLeaveNoGap() throws IOException {
    Built.needJdk(21);
    assertThat(profiled(ALL_METRICS, "virtual-too").run().succeeded().onlyWarning())
        .contains("virtual thread");
    assertThat(files())
        .containsExactly(
            "MULTI__TIME/profile.0.0.0",
            "MULTI__TIME/profile.0.0.1",
            "MULTI__CPU_TIME/profile.0.0.0",
            "MULTI__ALLOCATED_BYTES/profile.0.0.0");
    assertThat(figure("out/MULTI__TIME/profile.0.0.1", "outer => inner", CALLS)).isEqualTo(200.0);
  }

  @Test
  void withOnlyJavaBaseTheOtherMetricsAreAbsent() throws IOException {
    assertThat(
            profiled("--limit-modules=java.base", ALL_METRICS, "nest")
                .run()
                .succeeded()
                .onlyWarning())
        .contains("leaves out cpu and alloc");
    assertThat(files()).containsExactly("MULTI__TIME/profile.0.0.0");
  }

  @Test
  void aMetricThatTheProgramSwitchesOffIsAbsent() throws IOException {
    assertThat(profiled(ALL_METRICS, "cpu-switched-off").run().succeeded().onlyWarning())
        .contains("leaves out cpu:");
    assertThat(files())
        .containsExactly("MULTI__TIME/profile.0.0.0", "MULTI__ALLOCATED_BYTES/profile.0.0.0");
  }

  @ParameterizedTest
  @CsvSource({"time, " + FIRST, "'time,cpu,alloc', out/MULTI__TIME/profile.0.0.0"})
  void aHundredThousandPathsFitInSixteenMegabytes(String metrics, String file) {
    String bytes =
        profiledInSmallHeap("many-paths").env("XSTATS_PROFILEMETRICS", metrics).run().quietOut();
    System.out.println("Bytes for 100,000 paths with " + metrics + ": " + bytes.strip());
    assertThat(Long.parseLong(bytes.strip())).isAtMost(16_000_000);
    assertThat(figure(file, "r249 => r399", CALLS)).isEqualTo(1.0);
  }

  @ParameterizedTest
  @CsvSource({"virtual, 200000, 0", "platform, 4000, 256"})
  void shortLivedThreadsAreExactInFlatMemory(String kind, int threads, int numbered)
      throws IOException {
    if (kind.equals("virtual")) {
      Built.needJdk(21);
    }
    String growth = profiledInSmallHeap("many-threads " + kind + " " + threads).run().quietOut();
    assertThat(Long.parseLong(growth.strip())).isLessThan(2_000_000);
    assertThat(files())
        .containsExactlyElementsIn(
            IntStream.rangeClosed(0, numbered).mapToObj(i -> "profile.0.0." + i).toList());
    String pool = "out/profile.0.0." + numbered;
    assertThat(figure(pool, "outer => inner", CALLS)).isEqualTo((double) threads - numbered);
    assertThat(figure(pool, "size", CALLS)).isEqualTo((double) threads - numbered);
  }

  @Test
  void aNamedModuleThatRequiresOnlyTheRuntimeHasEveryMetric() throws IOException {
    Project project =
        new Project(folder)
            .write("src/module-info.java", "module app { requires dev.xstats; }")
            .write(
                "src/app/Main.java",
                """
                package app;

                public class Main {
                  public static void main(String[] args) {
                    dev.xstats.Region.of('H', "main").enter().close();
                  }
                }
                """);
    String modules = Built.path("classes", Built.LIBRARIES);
    project.javac("-p", Built.LIBRARIES, "-d", "classes").quietOut();
    project
        .run("java", "-Dxstats.profiledir=out", ALL_METRICS, "-p", modules, "-m", "app/app.Main")
        .quietOut();
    assertThat(files()).hasSize(3);
  }

  @Test
  void aThreadThatHasEndedIsLetGoAndKeepsItsFile() {
    assertThat(profiled("dead-thread").run().quietOut().strip()).isEqualTo("collected");
    assertThat(figure(FIRST, "outer", CALLS)).isEqualTo(1.0);
  }

  @Test
  void aFirstCallWithNoStackLeftBreaksNoLaterOne() throws IOException {
    profiled("-Xss256k", "no-stack").run().quietOut();
    assertThat(files()).containsExactly("profile.0.0.0");
    assertThat(figure(FIRST, "inner", CALLS)).isEqualTo(1.0);
    assertThat(new Project(folder).read(FIRST)).doesNotContain("=>");
  }
}
