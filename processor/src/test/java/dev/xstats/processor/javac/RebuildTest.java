package dev.xstats.processor.javac;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RebuildTest {
  private static final String GETS = "@StatsTable enum Net { @Counter GET }";
  private static final String PUTS = "@StatsTable enum Net { @Counter PUT }";

  private Build build;

  @BeforeEach
  void createBuild(@TempDir Path folder) {
    build = new Build(folder);
  }

  @Test
  void shouldReplaceAnEarlierClass() throws IOException {
    build.javac(build.source("Net", GETS)).assertClean();
    build.javac(build.source("Net", PUTS)).assertClean();

    assertThat(build.javap("com.acme.NetStats")).contains("countPut");
  }

  @Test
  void shouldReplaceAnEarlierSourceOnTheSourcePath() throws IOException {
    build.javac(build.source("Net", GETS)).assertClean();
    String user = build.source("User", "class User { void run() { NetStats.countPut(); } }");
    build
        .javac("-sourcepath", build.folder("generated"), build.source("Net", PUTS), user)
        .assertClean();

    assertThat(build.javap("com.acme.NetStats")).doesNotContain("countGet");
  }

  @Test
  void shouldReplaceThePlaceholderOfAFailedBuild() throws IOException {
    assertThat(build.javac(build.source("Net", "@StatsTable enum Net { PUT }")).status())
        .isEqualTo(1);
    // javac's Filer reads a source that has no class yet, and warns unless given a policy.
    build
        .javac(
            "-implicit:class", "-sourcepath", build.folder("generated"), build.source("Net", PUTS))
        .assertClean();

    assertThat(build.javap("com.acme.NetStats")).contains("void countPut()");
  }

  @Test
  void shouldAcceptItsOwnSourceAsInputOnlyWhileItIsCurrent() throws IOException {
    String generated = build.folder("generated") + "/com/acme/NetStats.java";
    build.javac(build.source("Net", GETS)).assertClean();
    build.javac(build.source("Net", GETS), generated).assertClean();

    assertThat(build.javac(build.source("Net", PUTS), generated).output())
        .contains("Net.java:1: error: [XStatsStaleSource]");
  }
}
