package dev.xstats.cli.command;

import static com.google.common.truth.Truth.assertThat;

import dev.xstats.Profile;
import dev.xstats.Region;
import dev.xstats.cli.model.ThreadProfile;
import dev.xstats.cli.read.ProfileFinder;
import dev.xstats.cli.read.ProfileReader;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Reads what the runtime wrote. */
class PprofOwnFilesTest {
  private static final int ARRAY_BYTES = 1 << 20;

  @TempDir static Path folder;

  /** Two threads, awkward names, and a recursion that is deeper than the paths kept. */
  static final class Program {
    static final Region SOLVE = Region.of('H', "solve");
    static final Region PACK = Region.of('P', "pack \"é\"; GROUP=\"x\"");
    static final Region DESCEND = Region.of('H', "descend");
    static byte[] kept = {};

    private Program() {}

    public static void main(String[] args) throws InterruptedException {
      SOLVE.begin();
      for (int size : List.of(10, 30)) {
        PACK.begin();
        kept = new byte[ARRAY_BYTES];
        Profile.value('H', "size", size);
        PACK.end();
      }
      SOLVE.end();
      Thread worker = new Thread(() -> descend(5), "worker <1> & co");
      worker.start();
      worker.join();
    }

    private static void descend(int levels) {
      DESCEND.begin();
      if (levels > 1) {
        descend(levels - 1);
      }
      DESCEND.end();
    }
  }

  @BeforeAll
  static void profileTheProgram() throws Exception {
    Jvm.run(
        folder,
        Map.of(
            "XSTATS_PROFILEDIR", "out",
            "XSTATS_PROFILEMETRICS", "time,alloc",
            "XSTATS_PROFILEDEPTH", "3"),
        Program.class);
  }

  private static Path metric(String name) {
    return folder.resolve("out/MULTI__" + name);
  }

  /** Each row's calls, child calls and name, which do not depend on the clock. */
  private static List<String> calls(Run run) {
    assertThat(run.err()).isEmpty();
    return Profiles.rows(run).stream()
        .map(row -> row.replaceFirst("(?:\\S+ ){3}(\\S+ \\S+ )(?:\\S+ ){2}", "$1"))
        .map(row -> row.replace(" [mostly probe cost]", ""))
        .toList();
  }

  @Test
  void reportsFlatRowsPathsAndEvents() {
    Run run = Run.pprof("", metric("TIME").resolve("profile.0.0.0"));
    assertThat(calls(run))
        .containsExactly(
            "1 2 solve", "2 0 pack \"é\"; GROUP=\"x\"", "2 0 solve => pack \"é\"; GROUP=\"x\"");
    assertThat(run.out())
        .contains("         2         30         10         20         10  size\n");
  }

  @Test
  void drawsEachThreadsTreeUnderItsName() {
    Run run = Run.pprof("--tree", metric("TIME").resolve("profile.0.0.1"));
    assertThat(Profiles.titles(run)).containsExactly("NODE 0;CONTEXT 0;THREAD 1: worker <1> & co");
    assertThat(calls(run)).containsExactly("3 2 descend", "1 1 descend", "1 1 descend").inOrder();
    assertThat(run.out()).endsWith("their path was not recorded: 2\n");
  }

  @Test
  void foldsAllocatedBytes() {
    String start = "solve;pack \"é\": GROUP=\"x\" ";
    List<String> stacks = Run.pprof("--folded", metric("ALLOCATED_BYTES")).out().lines().toList();
    String pack = stacks.stream().filter(line -> line.startsWith(start)).findFirst().orElseThrow();
    assertThat(Long.parseLong(pack.substring(start.length()))).isAtLeast(2L * ARRAY_BYTES);
  }

  @Test
  void findsTimeAndTheProbesCostInTheRunsFolder() {
    ProfileFinder finder = new ProfileFinder(Set.of(), severalMetrics -> {});
    finder.addInput(folder.resolve("out").toString(), "profile");
    ThreadProfile profile =
        new ProfileReader(true, Assertions::fail).read(finder.files().get(0), bytes -> {});
    assertThat(profile.metadata()).containsEntry("Metric Name", "TIME");
    assertThat(profile.rows().get(0).figures().probeCost()).isGreaterThan(0);
  }
}
