package dev.xstats.it;

import static com.google.common.truth.Truth.assertThat;

import dev.xstats.it.support.Built;
import dev.xstats.it.support.Command;
import dev.xstats.it.support.Project;
import dev.xstats.it.support.QuickJvm;
import dev.xstats.it.support.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** A project outside the checkout, built with Maven from the README's fragments. */
@Order(3)
@Execution(ExecutionMode.CONCURRENT)
class MavenIT {
  private static final String PARENT =
      """
      <project>
        <modelVersion>4.0.0</modelVersion>
        <groupId>app</groupId><artifactId>parent</artifactId><version>1</version>
        <packaging>pom</packaging>
        <modules><module>plain</module><module>named</module><module>bare</module></modules>
        <properties>
          <maven.compiler.release>17</maven.compiler.release>
          <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
        </properties>
        %s
      </project>
      """;

  private static final String MODULE =
      """
      <project>
        <modelVersion>4.0.0</modelVersion>
        <parent><groupId>app</groupId><artifactId>parent</artifactId><version>1</version></parent>
        <artifactId>%s</artifactId>
      </project>
      """;

  /** Plugins come from the outer build's repository, so that nothing is installed into it. */
  private static final String SETTINGS =
      """
      <settings>
        <mirrors><mirror><id>outer</id><mirrorOf>*</mirrorOf><url>%s</url></mirror></mirrors>
      </settings>
      """;

  @TempDir Path folder;

  @Test
  void buildsOnBothPathsUnderAMaskInTheParentAndAgainAfterAnEdit() throws IOException {
    String readme = Files.readString(Built.ROOT.resolve("README.md"));
    int start = readme.indexOf("<dependencies>");
    String fragment =
        readme
            .substring(start, readme.indexOf("```", start))
            .replace(
                "</annotationProcessorPaths>",
                "</annotationProcessorPaths><compilerArgs><arg>-Axstats.stats=GP</arg><arg>-Xlint:all</arg><arg>-Werror</arg></compilerArgs>")
            .replace(
                "<plugins>",
                "<plugins><plugin><artifactId>maven-resources-plugin</artifactId><version>3.5.0</version></plugin>");
    Project project =
        new Project(folder)
            .write("pom.xml", PARENT.formatted(fragment))
            .write(
                "settings.xml",
                SETTINGS.formatted(Path.of(System.getProperty("it.localRepository")).toUri()))
            .withSources("plain/src/main/java")
            .write("plain/src/main/java/app/Conduit.java", Project.CONDUIT)
            .withSources("named/src/main/java")
            .write("named/src/main/java/module-info.java", "module app { requires dev.xstats; }")
            .write("bare/src/main/java/Bare.java", "class Bare {}");
    for (String module : List.of("plain", "named", "bare")) {
      project.write(module + "/pom.xml", MODULE.formatted(module));
    }
    Path maven = Path.of(System.getProperty("it.mavenHome"), "bin", "mvn");
    String repository = "-Dmaven.repo.local=" + Repository.install(folder.resolve("repository"));

    List<Map<String, String>> builds = new ArrayList<>();
    for (int build = 0; build < 2; build++) {
      String log =
          new Command(folder, maven, "-B", "-s", "settings.xml", repository, "test-compile")
              .env("MAVEN_OPTS", QuickJvm.VARIABLE)
              .run()
              .succeeded()
              .out();
      assertThat(log).contains("Compiling");
      assertThat(log).doesNotContainMatch("(?i)\\[WARNING\\].*(\\.java|option|processor)");
      String report = project.report("plain/target/classes");
      assertThat(report).contains(Project.PUT_LINE);
      assertThat(report).contains("compiled out: S, A\n");
      assertThat(project.reportOf("app.Conduit", "plain/target/classes"))
          .containsMatch("POLL cnt: +2\n");
      builds.add(project.contents("plain/target/classes"));
      String modules = Built.path("named/target/classes", Built.LIBRARIES);
      assertThat(
              project
                  .run("java", "-Dxstats.statsfile=stdout", "-p", modules, "-m", "app/app.Main")
                  .quietOut())
          .contains(Project.PUT_LINE);
      for (String source :
          List.of(
              "plain/src/main/java/app/Main.java",
              "named/src/main/java/app/Net.java",
              "bare/src/main/java/Bare.java")) {
        Files.setLastModifiedTime(folder.resolve(source), FileTime.from(Instant.now()));
      }
    }
    assertThat(builds.get(1)).isEqualTo(builds.get(0));
  }
}
