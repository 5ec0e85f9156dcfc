package dev.xstats.it;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.xstats.it.programs.Owner;
import dev.xstats.it.support.Built;
import dev.xstats.it.support.Command;
import dev.xstats.it.support.Outcome;
import dev.xstats.it.support.PerfettoTrace;
import dev.xstats.it.support.QuickJvm;
import dev.xstats.it.support.Server;
import dev.xstats.it.support.Xstats;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One rule decides who may write a file, whatever its kind and wherever its writers run. */
@Execution(ExecutionMode.CONCURRENT)
class FileOwnershipIT {
  static final List<String> FILES =
      List.of("s.txt", "s.json", "s.prom", "trace.txt", "t.pftrace", "profile.0.0.0");

  @TempDir Path folder;

  static Command withEveryOutput(Command command) {
    return command
        .env("XSTATS_STATSFILE", "o/s.txt,o/s.json,o/s.prom")
        .env("XSTATS_TRACEFILE", "o/trace.txt")
        .env("XSTATS_TIMELINEFILE", "o/t.pftrace")
        .env("XSTATS_PROFILEDIR", "o");
  }

  private Command owner(String... arguments) {
    return withEveryOutput(Built.program(folder, Owner.class, arguments));
  }

  /** Runs the program as process 1 of namespaces of its own, after a line of shell. */
  private Command inContainer(String setUp, String... arguments) {
    List<Object> unshare =
        List.of(Built.needProgram("unshare"), "-rpfu", "--mount-proc", "--kill-child");
    assumeTrue(new Command(folder, unshare, "true").run().status() == 0, "needs user namespaces");
    return new Command(
        folder,
        unshare,
        List.of("sh", "-c", setUp + " && exec \"$@\"", "sh"),
        List.of(Built.jdk("java"), QuickJvm.OPTIONS, "-XX:-UsePerfData"),
        List.of("-cp", Built.path(Built.TEST_CLASSES, Built.LIBRARIES), Owner.class.getName()),
        List.of(arguments));
  }

  private List<String> files() {
    return List.of(folder.resolve("o").toFile().list());
  }

  private String read(String name) throws IOException {
    return Files.readString(folder.resolve(name), ISO_8859_1);
  }

  private void assertWrittenBy(String name) throws IOException {
    for (String file : List.of("s.json", "t.pftrace", "profile.0.0.0")) {
      assertThat(read("o/" + file)).contains(name);
    }
  }

  @Test
  void containersWithOneProcessIdKeepApart() throws Exception {
    try (Server first = withEveryOutput(inContainer("true", "stay", "alpha")).start()) {
      first.awaitOutput("(ready)");
      Outcome second = withEveryOutput(inContainer("true", "end", "beta")).run().succeeded();
      assertThat(second.warnings()).hasSize(FILES.size());
      assertWrittenBy("alpha");
      assertThat(read("o/s-pid1.json")).contains("beta");
    }
  }

  @Test
  void aClaimOutlivesReadersAndOtherRuntimesInItsJvmButNotAKill() throws Exception {
    try (Server first = owner("crowded", "alpha").env("XSTATS_TIMELINEMODE", "ring").start()) {
      first.awaitOutput("(ready)");
      assertThat(owner("end", "beta").run().succeeded().warnings()).hasSize(FILES.size());
      assertWrittenBy("alpha");
      assertThat(Xstats.run("trace", folder.resolve("o")).err()).doesNotContain(".lock");
    }
    owner("end", "gamma").run().quietOut();
    assertWrittenBy("gamma");
    assertThat(files().stream().filter(name -> name.startsWith("."))).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"stream", "ring"})
  void aRedeployedApplicationWritesTheSameFilesAgain(String mode) throws IOException {
    owner("redeploy", "second").env("XSTATS_TIMELINEMODE", mode).run().quietOut();
    assertThat(files()).containsExactlyElementsIn(FILES);
    assertWrittenBy("second");
  }

  @ParameterizedTest
  @ValueSource(strings = {"true", "mount -o remount,bind,ro $box"})
  void aBindMountedFileIsWrittenInPlaceByOneContainer(String protectFolder) throws Exception {
    String mount =
        """
        mkdir $box && mount --bind $box $box && for f in s.json s.prom t.pftrace; do
          touch $box/$f && { [ -e $f ] || touch $f; } && mount --bind $f $box/$f
        done &&\s"""
            + protectFolder;
    try (Server first = mounted(mount, "a", "stay", "alpha").start()) {
      first.awaitOutput("(ready)");
      assertThat(mounted(mount, "b", "end", "beta").run().succeeded().warnings()).hasSize(3);
    }
    assertThat(read("s.json")).contains("alpha");
    assertThat(read("s.prom")).containsMatch("row=\"HIT\".* 1\n");
    assertThat(PerfettoTrace.whole(folder.resolve("t.pftrace")).named("alpha")).hasSize(1);
  }

  @Test
  void aSecurityManagerCostsEachForbiddenFileOneWarning() throws IOException {
    assumeTrue(Runtime.version().feature() < 24, "needs a JDK with a security manager");
    Files.createDirectory(folder.resolve("o"));
    Files.writeString(
        folder.resolve("policy"),
        """
        grant {
          permission java.util.PropertyPermission "*", "read,write";
          permission java.lang.RuntimePermission "*";
          permission java.io.FilePermission "o", "read";
          permission java.io.FilePermission "o/s.json", "read,write";
        };
        """);
    Outcome outcome =
        owner("-Djava.security.manager", "-Djava.security.policy=policy", "end", "alpha")
            .run()
            .succeeded();
    assertThat(outcome.warnings()).hasSize(FILES.size() - 1);
    outcome.warnings().forEach(warning -> assertThat(warning).contains("access denied"));
    assertThat(read("o/s.json")).contains("alpha");
  }

  private Command mounted(String setUp, String box, String... arguments) {
    return inContainer(setUp, arguments)
        .env("box", box)
        .env("XSTATS_STATSFILE", box + "/s.json," + box + "/s.prom")
        .env("XSTATS_TIMELINEFILE", box + "/t.pftrace")
        .env("XSTATS_TIMELINEMODE", "ring");
  }
}
