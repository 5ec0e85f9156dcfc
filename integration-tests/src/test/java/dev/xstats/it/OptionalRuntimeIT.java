package dev.xstats.it;

import static com.google.common.truth.Truth.assertThat;

import dev.xstats.it.support.Built;
import dev.xstats.it.support.Command;
import dev.xstats.it.support.Outcome;
import dev.xstats.it.support.Project;
import dev.xstats.it.support.QuickJvm;
import dev.xstats.it.support.Xstats;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Libraries built with {@code -Axstats.optional}, on JVMs old and new, with a runtime and none. */
class OptionalRuntimeIT {
  private static final String OPTIONAL = "-Axstats.optional=true";

  /** Uses every kind of probe, and then reflects on each class as a framework would. */
  private static final String LIBRARY =
      """
      package lib;

      import dev.xstats.*;
      import dev.xstats.annotations.*;
      import java.util.function.Consumer;

      @StatsTable(instances = true)
      enum Rows {
        @Counter(by = Thread.State.class) HIT,
        @IntVal(percentiles = true, peer = true) SIZE,
        @TimeVal(sampleEvery = 2) WAIT,
        @Gauge OPEN
      }

      public final class Main {
        private final RowsStats.Instance own = RowsStats.newInstance();

        @SuppressWarnings("xstats")
        private static final class Regions {
          static final Region PACK = Region.of('H', "pack");
        }

        @TimeVal(name = "NEW") private Main() {}

        @SuppressWarnings("try")
        @CallerLine @Profiled @Counter @Gauge(name = "IN_CALL")
        int call(int n) {
          own.countHit(Thread.State.NEW);
          RowsStats.recordSize(n, 1);
          RowsStats.stopWait(RowsStats.startWait());
          try (RowsStats.Instance named = RowsStats.instance("a");
              RowsStats.Registration open = RowsStats.observeOpen(() -> 7);
              Region.Scope in = Regions.PACK.enter();
              SourceLine.Scope at = SourceLine.at("Script.py", 4);
              Timeline.Idle idle = Timeline.idle()) {
            named.countHit(Thread.State.BLOCKED, 2);
            Trace.printf('H', "call %d of %s", n, Trace.hex(new byte[1], 0, 1).trim());
            Timeline.receive('H', Timeline.send('H', n));
          }
          RowsStats.trace('H', "line known: %b", SourceLine.current().isPresent());
          ((Consumer<String>) text -> Timeline.mark('H', text)).accept("mark");
          ((Runnable) SourceLine::clear).run();
          return 2 * n;
        }

        public static void main(String[] args) {
          Main main = new Main();
          int sum = main.call(1) + main.call(2);
          for (Class<?> type : new Class<?>[] {
              Main.class, MainStats.class, Rows.class, RowsStats.class, RowsStats.Instance.class}) {
            type.getDeclaredFields();
            type.getDeclaredMethods();
            type.getDeclaredConstructors();
            type.getDeclaredClasses();
            type.getAnnotations();
          }
          System.out.println(sum + " " + RowsStats.isActive() + " " + RowsStats.HIT.lifetimeCount()
              + " " + main.own.lifetimeCount(RowsStats.HIT) + " " + MainStats.CALL.lifetimeCount());
        }
      }
      """;

  private static final String WHEN_OFF = "6 false 0 0 0\n";
  private static final String WHEN_ON = "6 true 6 2 2\n";

  @TempDir static Path shared;
  @TempDir Path folder;

  private static Project library(Path folder) {
    return new Project(folder).write("src/lib/Main.java", LIBRARY);
  }

  @BeforeAll
  static void compileForJava8() {
    // From JDK 21, javac warns of release 8 itself.
    library(shared)
        .javac(OPTIONAL, "--release", 8, "-Xlint:all,-options,-processing", "-Werror")
        .quietOut();
  }

  private Outcome java(int release, String classPath, Object... rest) throws IOException {
    String quick = QuickJvm.OPTIONS.get(0);
    return new Command(folder, Built.needJava(release), quick, "-cp", classPath, List.of(rest))
        .run();
  }

  @ParameterizedTest
  @ValueSource(ints = {8, 11, 17, 25})
  void thePoolRunsEverywhereAndCountsWhereTheRuntimeCanRun(int release) throws IOException {
    String demo = "dev.xstats.samples.pool.Demo";
    String off =
        """
        statistics: false
        busy: 0 borrowed, 0 created, at most 0 out
        quiet: 0 borrowed, 0 created, at most 0 out
        all: 0 borrowed
        """;
    String on =
        """
        statistics: true
        busy: 1000 borrowed, 2 created, at most 2 out
        quiet: 1 borrowed, 1 created, at most 1 out
        all: 1001 borrowed
        """;

    assertThat(java(release, Built.path(Built.POOL), demo).quietOut()).isEqualTo(off);
    assertThat(java(release, Built.path(Built.POOL, Built.RUNTIME), demo).quietOut())
        .isEqualTo(release >= 17 ? on : off);
  }

  @ParameterizedTest
  @ValueSource(ints = {8, 17})
  void everyKindOfProbeIsSilentWithNoRuntime(int release) throws IOException {
    String classes = Built.path(shared.resolve("out"));
    assertThat(java(release, classes, "-Dxstats.statsfile=stdout", "lib.Main").quietOut())
        .isEqualTo(WHEN_OFF);
  }

  @Test
  void everyKindOfProbeRecordsWithTheRuntime() throws IOException {
    Outcome outcome =
        java(
            Runtime.version().feature(),
            Built.path(shared.resolve("out"), Built.RUNTIME),
            "-Dxstats.statsfile=stats.txt",
            "-Dxstats.tracefile=trace.txt",
            "-Dxstats.profiledir=profile",
            "-Dxstats.timelinefile=run.pftrace",
            "lib.Main");

    Project files = new Project(folder);
    assertThat(outcome.quietOut()).isEqualTo(WHEN_ON);
    assertThat(files.read("stats.txt")).containsMatch("HIT\\[BLOCKED] cnt: +4\n");
    assertThat(files.read("trace.txt")).containsMatch("Main.java:48.*call 2 of 00");
    assertThat(files.read("profile/profile.0.0.0")).contains("lib.Main.call(int) => pack\" 2 ");
    assertThat(Xstats.run("timeline", folder.resolve("run.pftrace")).succeeded().out())
        .contains("pack");
  }

  @Test
  void aRuntimeThatIsTooOldLeavesEveryProbeOff() throws IOException {
    Path older = Files.copy(Built.RUNTIME, folder.resolve("older.jar"));
    try (FileSystem jar = FileSystems.newFileSystem(older)) {
      Files.delete(jar.getPath("dev/xstats/link/Guard.class"));
    }

    Outcome outcome =
        java(
            Runtime.version().feature(),
            Built.path(shared.resolve("out"), older),
            "-Dxstats.statsmask=all",
            "lib.Main");

    assertThat(outcome.succeeded().out()).isEqualTo(WHEN_OFF);
  }

  @Test
  void aModuleForJava11MayRequireTheRuntimeStatically() {
    Project project = library(folder);
    project
        .write("src/module-info.java", "module lib { requires static dev.xstats; }")
        .javac(
            OPTIONAL, "--release", 11, "-p", Built.LIBRARIES, "-Xlint:all,-processing", "-Werror")
        .quietOut();
    String main = "lib/lib.Main";

    assertThat(project.run("java", "-p", "out", "-m", main).quietOut()).isEqualTo(WHEN_OFF);
    String withRuntime = Built.path("out", Built.LIBRARIES);
    List<String> options = List.of("--add-modules", "dev.xstats", "-Dxstats.statsfile=stats.txt");
    assertThat(project.run("java", "-p", withRuntime, options, "-m", main).quietOut())
        .isEqualTo(WHEN_ON);
  }

  @Test
  void theCatalogOfALibraryHasTheSummaryOfEachRow() {
    assertThat(Xstats.run("catalog", Built.POOL).quietOut())
        .containsMatch("BORROW.*An object was lent\\.");
    assertThat(Xstats.run("catalog", "--format", "json", Built.POOL).quietOut())
        .contains("\"summary\": \"An object was lent.\"");
  }

  @Test
  void aUserOfTheLibraryCompilesWithNoJarOfXStatsAndNoWarning() {
    new Project(folder)
        .write(
            "src/App.java",
            """
            class App {
              Object borrow(dev.xstats.samples.pool.Pool<?> pool) throws Exception {
                return pool.borrow();
              }
            }
            """)
        .run("javac", "-cp", Built.POOL, "-Xlint:all", "-Werror", "-d", "out", "src/App.java")
        .quietOut();
    assertThat(Files.exists(folder.resolve("out/App.class"))).isTrue();
  }
}
