package dev.xstats.it;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.xstats.it.support.Built;
import dev.xstats.it.support.Project;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jacoco.core.analysis.Analyzer;
import org.jacoco.core.analysis.CoverageBuilder;
import org.jacoco.core.analysis.IClassCoverage;
import org.jacoco.core.tools.ExecFileLoader;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Generated and woven code under other people's tools. */
class BuildToolsIT {
  /** It has no branch, and each of its methods runs. */
  private static final String STRAIGHT =
      """
      package app;

      import dev.xstats.*;
      import dev.xstats.annotations.*;

      public class Main {
        @TimeVal(name = "NEW") Main() {}
        @TimeVal(by = Thread.State.class) @Gauge(name = "OPEN") static void timed(Thread.State state) {}
        @Profiled static void profiled(int n) { Trace.printf('H', "n=%d", n); }
        @CallerLine void api() { NetStats.recordPut(8); }

        public static void main(String[] args) {
          timed(Thread.State.NEW);
          profiled(1);
          new Main().api();
        }
      }
      """;

  private static final String LABELLED =
      """
      import dev.xstats.annotations.*;

      @StatsTable enum Db { @Counter(by = Op.class) CALL }

      class Main {
        public static void main(String[] args) {
          DbStats.countCall(Op.WRITE, 10);
          DbStats.countCall(Op.READ, 100);
          DbStats.countCall(Op.DELETE, 1);
        }
      }
      """;

  private Project project;

  @BeforeEach
  void makeProject(@TempDir Path folder) {
    project = new Project(folder);
  }

  private void compileStraight(Object... options) {
    project.write("src/app/Net.java", Project.NET).write("src/app/Main.java", STRAIGHT);
    project.javac("-g", List.of(options)).quietOut();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void jacocoMissesNoBranchLineOrMethodThatTheUserDidNotWrite(boolean optional) throws IOException {
    compileStraight("-Axstats.optional=" + optional);
    Path agent = Built.jarOf("org.jacoco.agent.rt.RT");
    project
        .run(
            "java",
            "-javaagent:" + agent + "=destfile=run.exec,includes=app.*",
            "-cp",
            Built.path("out", Built.LIBRARIES),
            "app.Main")
        .quietOut();

    ExecFileLoader run = new ExecFileLoader();
    run.load(project.folder().resolve("run.exec").toFile());
    CoverageBuilder coverage = new CoverageBuilder();
    new Analyzer(run.getExecutionDataStore(), coverage)
        .analyzeAll(project.folder().resolve("out").toFile());
    List<String> figures = new ArrayList<>();
    for (IClassCoverage type : coverage.getClasses()) {
      if (!type.getName().equals("app/Net") && type.containsCode()) {
        figures.add(
            "%s: %d methods run; missed %d methods, %d lines, %d branches"
                .formatted(
                    type.getName(),
                    type.getMethodCounter().getCoveredCount(),
                    type.getMethodCounter().getMissedCount(),
                    type.getLineCounter().getMissedCount(),
                    type.getBranchCounter().getMissedCount()));
      }
    }
    assertThat(figures)
        .containsExactly("app/Main: 5 methods run; missed 0 methods, 0 lines, 0 branches");
  }

  @Test
  void aProgramThatProGuardShrankGivesTheSameReport() {
    assumeTrue(Runtime.version().feature() < 25, "this ProGuard cannot read JDK 25's classes");
    compileStraight();
    project.run("jar", "xf", Built.RUNTIME, "META-INF/proguard").quietOut();
    Path jmods = Path.of(System.getProperty("java.home"), "jmods");
    project.write(
        "rules.pro",
        """
        -injars out
        -injars '%s'(!module-info.class,!META-INF/**)
        -libraryjars '%s'(!**.jar;!module-info.class)
        -outjars small.jar
        -dontoptimize -dontnote
        -keep class app.Main { public static void main(java.lang.String[]); }
        -keepclassmembers enum * { public static **[] values(); }
        -include META-INF/proguard/xstats-runtime.pro
        """
            .formatted(Built.RUNTIME, jmods.resolve("java.base.jmod")));
    String classPath = System.getProperty("java.class.path");
    project.run("java", "-cp", classPath, "proguard.ProGuard", "@rules.pro").succeeded();

    String small =
        project.run("java", "-cp", "small.jar", "-Dxstats.statsfile=stdout", "app.Main").quietOut();

    assertThat(small).containsMatch("TIMED\\[NEW]: +1 ");
    assertThat(rowsOf(small)).isEqualTo(rowsOf(project.report("out")));
  }

  /** The lines of a report's tables, without what differs from run to run. */
  private static List<String> rowsOf(String report) {
    return report
        .lines()
        .filter(line -> line.matches("0>( {2}\\S| Table).*"))
        .map(line -> line.replaceAll("\\d+\\.\\d+", "TIME"))
        .toList();
  }

  private void compileOp(String constants) {
    project.write("lib/Op.java", "enum Op { " + constants + " }");
    project.javacOn(List.of("lib/Op.java"), "-proc:none", "-d", "lib").quietOut();
  }

  private void assertCountsUnderTheirOwnLabels() {
    Stream<String> lines = project.reportOf("Main", Built.path("out", "lib")).lines();
    assertThat(
            lines
                .filter(line -> line.matches(".*CALL\\[.* [1-9]\\d*"))
                .map(line -> line.replaceAll(".*\\[(.*)] cnt: +", "$1=")))
        .containsExactly("WRITE=10", "READ=100", "DELETE=1");
  }

  /** Eclipse's compiler lists the constants of an enum in a class file by name. */
  @Test
  void labelsAreRightUnderEclipsesCompiler() {
    compileOp("WRITE, READ, DELETE");
    project.write("src/Main.java", LABELLED).write("out/empty", "");
    project
        .run(
            "java",
            "-jar",
            Built.jarOf("org.eclipse.jdt.internal.compiler.batch.Main"),
            List.of("-17", "-nowarn", "-cp", Built.path(Built.LIBRARIES, "lib")),
            List.of("-processorpath", Built.PROCESSOR, "-s", "out", "-d", "out", "src/Main.java"))
        .succeeded();

    assertCountsUnderTheirOwnLabels();
  }

  @Test
  void labelsAreRightAfterTheirEnumHasChanged() {
    compileOp("WRITE, READ, DELETE");
    project.write("src/Main.java", LABELLED);
    project.javac("-cp", Built.LIBRARIES + File.pathSeparator + "lib").quietOut();
    compileOp("SCAN, DELETE, WRITE, READ");

    assertCountsUnderTheirOwnLabels();
  }

  @Test
  void aConstructorsLabelIsTheOneThatItWasCalledWith() {
    Built.needJdk(25);
    project.write(
        "src/Main.java",
        """
        class Main {
          @dev.xstats.annotations.TimeVal(by = Thread.State.class, name = "MAKE")
          Main(Thread.State state) { state = Thread.State.BLOCKED; super(); }

          public static void main(String[] args) { new Main(Thread.State.NEW); }
        }
        """);
    project.javac().quietOut();

    assertThat(project.reportOf("Main", "out")).containsMatch("MAKE\\[NEW]: +1 ");
  }
}
