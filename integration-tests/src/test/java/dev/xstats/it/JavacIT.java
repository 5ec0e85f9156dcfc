package dev.xstats.it;

import static com.google.common.truth.Truth.assertThat;

import dev.xstats.it.support.Built;
import dev.xstats.it.support.Command;
import dev.xstats.it.support.Outcome;
import dev.xstats.it.support.Project;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Projects outside the checkout, built with plain javac. */
@Execution(ExecutionMode.CONCURRENT)
class JavacIT {
  @TempDir Path folder;

  private Project project;

  @BeforeEach
  void writeProject() {
    project = new Project(folder).withSources("src");
  }

  @Test
  void buildsTwiceOnTheClassPathWithNoWarning() {
    project.javacCommand(project.sources(), "-Xlint:all", "-Werror").quietOut();
    // javac's processing lint remarks on any generated class that is already on the class path.
    project
        .javac("-Xlint:all,-processing", "-Werror", "-cp", Built.path("out", Built.LIBRARIES))
        .quietOut();
    assertThat(project.report("out")).contains(Project.PUT_LINE);
  }

  @Test
  void aNamedModuleNeedsOnlyTheRuntimeAndLinksWithJavaBase() {
    project.write("src/module-info.java", "module app { requires dev.xstats; }");
    project
        .run(
            "javac",
            "-Xlint:all",
            "-Werror",
            "-p",
            Built.LIBRARIES,
            "--processor-module-path",
            Built.PROCESSOR,
            "-d",
            "out",
            project.sources())
        .quietOut();
    project
        .run(
            "jlink",
            "-p",
            Built.path("out", Built.LIBRARIES),
            "--add-modules",
            "app",
            "--output",
            "image")
        .succeeded();
    Path java = folder.resolve("image/bin/java");
    assertThat(
            new Command(folder, java, "--list-modules")
                .run()
                .quietOut()
                .lines()
                .map(line -> line.replaceAll("@.*", ""))
                .toList())
        .containsExactly("app", "dev.xstats", "dev.xstats.annotations", "java.base");
    assertThat(
            new Command(folder, java, "-m", "app/app.Main")
                .env("XSTATS_STATSFILE", "stdout")
                .run()
                .quietOut())
        .contains(Project.PUT_LINE);
  }

  @Test
  void aCompileTimeMaskRemovesRowsAndTheReportSaysSo() {
    project.javac("-Axstats.stats=P").quietOut();
    String report = project.report("out");
    assertThat(report).contains(Project.PUT_LINE + "0>  ERROR cnt:                     1\n");
    assertThat(report).contains("0> Not counted, compiled out: S, A\n");
    assertThat(project.report("out", "-Dxstats.statsmask=none"))
        .contains(
            "0> Table app.Net:\n0>  ERROR cnt:                     1\n0> Not counted, masked off: P\n");
    project.javac("-Axstats.stats=none").quietOut();
    assertThat(project.report("out"))
        .contains("0> Table app.Net:\n0> Not counted, compiled out: P, S, A, U\n");
  }

  @Test
  void theTwoCompileTimeMasksAreIndependent() {
    project.javac("-Axstats.stats=A", "-Axstats.trace=P").quietOut();
    String report = project.report("out", "-Dxstats.tracefile=stdout");
    assertThat(report).contains("(P) PUT: sz =     24\n");
    assertThat(report).contains("compiled out: P, S\n");
    assertThat(report).containsMatch("AM_REQUEST cnt: +7\n");
    assertThat(report).doesNotContain("(A) AM_REQUEST");
  }

  @Test
  void theGeneratedClassLoadsNeitherTheEnumNorStorageWhileOff() {
    project.javac().quietOut();
    String loaded =
        project
            .run("java", "-Xlog:class+load", "-cp", Built.path("out", Built.LIBRARIES), "app.Main")
            .quietOut();
    assertThat(loaded).doesNotContain(" app.Net ");
    project.write("src/app/Net.java", Project.NET.replace("'U'", "'H'")).javac().quietOut();
    loaded =
        project
            .run("java", "-Xlog:class+load", "-cp", Built.path("out", Built.LIBRARIES), "app.Main")
            .quietOut();
    assertThat(loaded).contains(" app.NetStats ");
    assertThat(loaded)
        .doesNotContainMatch(
            "NetStats\\$Cell|dev\\.xstats\\.(stats(?!.RowAddress)|lifecycle(?!.Startup)|config)|\\$\\$Lambda");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void staticImportsBuildBesideLombokAndABadRowComesFirst(boolean lombokFirst) {
    Path lombok = Built.jarOf("lombok.Value");
    project.write(
        "src/app/Main.java",
        """
        package app;

        import static app.NetStats.PUT;
        import static app.NetStats.recordPut;

        public class Main {
          @lombok.Value static class Packet { int size; }

          public static void main(String[] args) {
            recordPut(new Packet(8).getSize());
            recordPut(PUT.read().sum() * 3);
          }
        }
        """);
    Object[] options = {
      "-cp",
      Built.path(Built.LIBRARIES, lombok),
      "-processorpath",
      lombokFirst ? Built.path(lombok, Built.PROCESSOR) : Built.path(Built.PROCESSOR, lombok)
    };
    project.javacCommand(project.sources(), options).succeeded();
    assertThat(project.report("out")).contains(Project.PUT_LINE);

    Outcome broken =
        project
            .write("src/app/Net.java", Project.NET.replace("'S'", "'s'"))
            .javacCommand(project.sources(), options);
    assertThat(broken.status()).isEqualTo(1);
    assertThat(
            broken.err().lines().filter(line -> line.contains("error:")).findFirst().orElseThrow())
        .startsWith("src/app/Net.java:9: error: [XStats");
  }

  @Test
  void anotherFileOrderFolderZoneAndLocaleGiveTheSameBytes(@TempDir Path elsewhere) {
    String second = Project.NET.replace("enum Net", "enum Info").replace("PUT", "INIT_ID");
    project.write("src/app/Info.java", second).javac().quietOut();
    Project other = new Project(elsewhere).withSources("src").write("src/app/Info.java", second);
    List<String> reversed = new ArrayList<>(other.sources());
    Collections.reverse(reversed);
    other
        .javacCommand(
            reversed, "-J-Duser.language=tr", "-J-Duser.country=TR", "-J-Duser.timezone=Asia/Tokyo")
        .quietOut();
    assertThat(other.contents("out")).containsKey("app/InfoStats.java");
    assertThat(other.contents("out")).isEqualTo(project.contents("out"));
  }

  @Test
  void aProcessorThatNeverRunsNamesTheFix() {
    // From JDK 23 on, javac itself leaves a processor on the class path alone.
    List<String> off = Runtime.version().feature() >= 23 ? List.of() : List.of("-proc:none");
    Outcome outcome =
        project.run(
            "javac",
            off,
            "-cp",
            Built.path(Built.LIBRARIES, Built.PROCESSOR),
            "-d",
            "out",
            project.sources());
    assertThat(outcome.status()).isEqualTo(1);
    assertThat(outcome.err().lines().findFirst().orElseThrow())
        .containsMatch("^src/app/Net.java:\\d+: error: .*-processorpath");
  }
}
