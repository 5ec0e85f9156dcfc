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
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Incremental Gradle builds give what a clean build gives. */
@Order(2)
@Execution(ExecutionMode.CONCURRENT)
class GradleIT {
  private static final String BUILD =
      """
      plugins { id 'java' }
      repositories { maven { url = uri('repository') } }
      dependencies {
        implementation 'dev.xstats:xstats-runtime:%1$s'
        annotationProcessor 'dev.xstats:xstats-processor:%1$s'
      }
      compileJava.options.compilerArgs += ['-Xlint:all,-processing', '-Werror', "-Axstats.stats=${property('mask')}".toString(), "-Axstats.trace=${property('mask')}".toString()]
      """;

  private static final String CLASSES = "build/classes/java/main";

  private static final Pattern DAEMON_LOG = Pattern.compile("daemon-(\\d+)\\.out\\.log");

  @TempDir Path folder;

  private Path gradle;
  private Project project;

  /** Its home is this test's own, and so is its daemon. */
  private String build(String mask) {
    return new Command(
            folder,
            gradle,
            "-g",
            "home",
            "--offline",
            "--daemon",
            "--no-watch-fs",
            "--info",
            "-Dorg.gradle.daemon.idletimeout=120000",
            "-Dorg.gradle.jvmargs=-Xms256m " + QuickJvm.VARIABLE,
            "-Pmask=" + mask,
            "classes")
        .env("GRADLE_OPTS", QuickJvm.VARIABLE)
        .run()
        .succeeded()
        .out();
  }

  /** The folder can be deleted only once the daemon, whose log bears its id, has ended. */
  @AfterEach
  void stopTheDaemon() throws IOException {
    Path logs = folder.resolve("home/daemon");
    if (!Files.exists(logs)) {
      return;
    }
    try (Stream<Path> files = Files.walk(logs)) {
      files
          .flatMap(file -> DAEMON_LOG.matcher(file.getFileName().toString()).results())
          .flatMap(log -> ProcessHandle.of(Long.parseLong(log.group(1))).stream())
          .toList()
          .forEach(Command::kill);
    }
  }

  private void assertSameAsJavac(String mask, String out) {
    project
        .javac(
            "-g",
            "-Axstats.stats=" + mask,
            "-Axstats.trace=" + mask,
            "-d",
            out,
            "-s",
            out + "-sources")
        .quietOut();
    assertThat(project.contents(CLASSES)).isEqualTo(project.contents(out));
  }

  @Test
  void editingAClassDeletingATableAndChangingAMask() throws IOException {
    gradle = Built.needProgram("gradle");
    Repository.install(folder.resolve("repository"));
    project =
        new Project(folder)
            .write("settings.gradle", "rootProject.name = 'app'")
            .write("build.gradle", BUILD.formatted(Built.VERSION))
            .withSources("src/main/java")
            .write("src/main/java/app/Disk.java", Project.NET.replace("enum Net", "enum Disk"))
            .write("src/main/java/app/Conduit.java", Project.CONDUIT)
            .write("src/main/java/app/Other.java", "package app; class Other {}");
    build("PN");

    project.write(
        "src/main/java/app/Other.java",
        "package app; class Other { void run() { new Conduit().poll(); NetStats.countAmRequest(); } }");
    assertThat(build("PN")).contains("Incremental compilation of 1 classes");
    assertSameAsJavac("PN", "edited");
    assertThat(project.report(CLASSES)).contains("compiled out: S, A\n");

    // Other has no call of NetStats left, and must get it back.
    project.write("src/main/java/app/Net.java", Project.NET.replace("'A'", "'P'"));
    assertThat(build("PN")).contains("Incremental compilation of");
    assertSameAsJavac("PN", "revived");

    Files.delete(folder.resolve("src/main/java/app/Disk.java"));
    project.write(
        "src/main/java/app/Conduit.java",
        Project.CONDUIT.replace(
            "@CallerLine @Profiled(category = 'P') @Counter(category = 'P')", ""));
    assertThat(build("PN")).contains("Incremental compilation of");
    assertSameAsJavac("PN", "deleted");

    build("all");
    assertSameAsJavac("all", "unmasked");
  }
}
