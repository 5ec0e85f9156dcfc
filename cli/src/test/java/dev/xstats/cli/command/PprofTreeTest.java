package dev.xstats.cli.command;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PprofTreeTest {
  private static final String FLAG = "  [mostly probe cost]";
  private static final String SOLVER =
      Profiles.of(
          "main: 1 2 100 1000",
          "loop: 1 100 50 150",
          "get: 100 0 100 100",
          "work: 1 0 750 750",
          "main => loop: 1 100 50 150",
          "main => loop => get: 100 0 100 100",
          "main => work: 1 0 750 750");

  @TempDir Path folder;

  private Run pprof(String options, String... profiles) throws IOException {
    return Run.pprof(options, Profiles.write(folder, profiles));
  }

  private static String costing(Object cost) {
    return Profiles.withMetadata(
        SOLVER,
        Profiles.attribute("Note", "<![CDATA[a<b]]> &amp; <i>c</i>")
            + Profiles.attribute("XStats probe cost", cost));
  }

  @Test
  void putsEachFunctionUnderItsCaller() throws IOException {
    Run run = pprof("--tree", SOLVER);
    assertThat(run.out())
        .endsWith(
            """
            100.0          0.1            1           1           2       1000 main
             75.0         0.75         0.75           1           0        750   work
             15.0         0.05         0.15           1         100        150   loop
             10.0          0.1          0.1         100           0          1     get
            """);
    assertThat(Profiles.names(pprof("--tree -b -n 1", SOLVER)))
        .containsExactly("main", "  loop", "    get", "  -others-")
        .inOrder();
  }

  @Test
  void flagsRowsThatAreMostlyTheirOwnProbesOrThoseBeneath() throws IOException {
    assertThat(Profiles.names(pprof("--tree", costing(0.8))))
        .containsExactly("main", "  work", "  loop" + FLAG, "    get" + FLAG);
    assertThat(Profiles.names(pprof("--tree", costing(0.51))))
        .containsExactly("main", "  work", "  loop", "    get" + FLAG);
    assertThat(pprof("--tree", costing(0.5)).out()).doesNotContain(FLAG);
    assertThat(pprof("", costing(0.8)).out()).doesNotContain(FLAG);
  }

  @Test
  void chargesEachFileItsOwnCost() throws IOException {
    List<String> names = Profiles.names(pprof("--tree", costing(1.2), SOLVER));
    assertThat(names.subList(0, 4))
        .containsExactly("main", "  work", "  loop" + FLAG, "    get" + FLAG);
    assertThat(names.subList(4, 8)).containsExactly("main", "  work", "  loop", "    get");
    assertThat(names.subList(8, 12)).containsExactly("main", "  work", "  loop", "    get" + FLAG);
  }

  @Test
  void saysOnceWhenTheCostCannotBeRead() throws IOException {
    Run run = pprof("--tree", costing("0,8"));
    assertThat(run.out()).doesNotContain(FLAG);
    assertThat(run.err().lines().toList()).hasSize(1);
    assertThat(run.err()).contains("profile.0.0.0:2: ignored 'XStats probe cost'");
    Run broken = pprof("--tree", costing("a & b"));
    assertThat(broken.status()).isEqualTo(0);
    assertThat(broken.err()).contains("profile.0.0.0:2: the metadata is not well-formed");
  }

  @Test
  void findsARootThatIsAlsoCalled() throws IOException {
    Run run = pprof("--tree", Profiles.of("f: 2 1 30 30", "f => f: 1 0 20 20"));
    assertThat(Profiles.rows(run))
        .containsExactly("100.0 0.01 0.03 1 1 30 f", "66.7 0.02 0.02 1 0 20 f")
        .inOrder();
  }

  @Test
  void countsARecursionPastTheDepthLimitOnce() throws IOException {
    String profile =
        Profiles.withMetadata(
            Profiles.of("f: 100 99 100 100", "f => f: 1 1 1 99"),
            Profiles.attribute("XStats probe cost", 0.4));
    assertThat(Profiles.rows(pprof("--tree", profile)))
        .containsExactly("100.0 0.099 0.1 99 98 1 f", "99.0 0.001 0.099 1 1 99 f")
        .inOrder();
  }

  @Test
  void chargesForChildrenWhosePathsWereNotKept() throws IOException {
    String profile =
        Profiles.withMetadata(
            Profiles.of("loop: 1 100 60 110", "get: 100 0 50 50"),
            Profiles.attribute("XStats probe cost", 1));
    assertThat(Profiles.names(pprof("--tree", profile)))
        .containsExactly("loop" + FLAG, "get" + FLAG);
  }

  @Test
  void spellsAFunctionAlikeInEveryPath() throws IOException {
    String profile =
        Profiles.of(
            "f [{A} {1}]  : 1 1 1 3",
            "Loop: [{A} {2}]: 1 0 2 2", "f [{A} {1}]   => Loop: [{A} {2}]: 1 0 2 2");
    assertThat(Profiles.names(pprof("--tree", profile))).containsExactly("f", "  Loop: [{A} {2}]");
  }

  @Test
  void joinsShortPathsOnlyWhereTheCallerIsCertain() throws IOException {
    String profile =
        Profiles.of(
            "main: 1 2 1 15",
            "a: 1 1 2 8",
            "b: 2 2 4 12",
            "c: 2 0 8 8",
            "main => a: 1 1 2 8",
            "main => b: 1 1 2 6",
            "a => b: 1 1 2 6",
            "b => c: 2 0 8 8");
    assertThat(Profiles.names(pprof("--tree", profile)))
        .containsExactly("main", "  a", "    b", "  b", "... => b", "  c")
        .inOrder();
    assertThat(pprof("--folded", profile).out())
        .isEqualTo("main 1\nmain;a 2\nmain;a;b 2\nmain;b 2\n...;b;c 8\n");
  }

  @Test
  void countsTheCallsWhosePathWasNotKept() throws IOException {
    Run run =
        pprof("--tree", Profiles.of("a: 1 1 1 9", "b: 1 4 2 8", "c: 4 0 6 6", "a => b: 1 4 2 8"));
    assertThat(Profiles.names(run)).containsExactly("a", "  b", "c").inOrder();
    assertThat(run.out()).endsWith("their path was not recorded: 4\n");
  }

  @Test
  void keepsAChainOrCycleOfShortPathsShallow() throws IOException {
    String[] rows = new String[5000];
    for (int i = 0; i < rows.length; i++) {
      rows[i] = "f" + i + " => f" + (i + 1) % rows.length + ": 1 1 1 1";
    }
    List<String> stacks = pprof("--folded", Profiles.of(rows)).out().lines().toList();
    assertThat(stacks).hasSize(rows.length);
    assertThat(stacks.stream().mapToInt(String::length).max().orElseThrow()).isLessThan(1500);
  }

  @Test
  void foldsAllThreadsTogetherAndKeepsSeparatorsOutOfNames() throws IOException {
    String profile = Profiles.of("a;b: 1 1 0 2.4", "c d: 1 0 2.4 2.4", "a;b => c d: 1 0 2.4 2.4");
    assertThat(pprof("--folded", profile, profile)).isEqualTo(new Run(0, "a:b;c d 5\n", ""));
  }

  @Test
  void recoversTheStacksOfAnyRun() throws IOException {
    Random random = new Random(6);
    for (int round = 0; round < 40; round++) {
      Recording recording = new Recording(random);
      for (int roots = 1 + random.nextInt(3); roots > 0; roots--) {
        recording.call(new ArrayList<>());
      }
      assertThat(pprof("--folded", recording.profile()).out().lines().toList())
          .containsExactlyElementsIn(recording.stacks());
    }
  }

  /** Random calls of three functions, recursive ones too, recorded as TAU would. */
  private static final class Recording {
    private final Random random;
    private final Map<String, long[]> rows = new TreeMap<>();
    private final Map<String, Long> exclusiveByStack = new TreeMap<>();

    Recording(Random random) {
      this.random = random;
    }

    long call(List<String> stack) {
      String name = "f" + random.nextInt(3);
      boolean recursive = stack.contains(name);
      stack.add(name);
      long exclusive = 1L + random.nextInt(99);
      long inclusive = exclusive;
      int children = stack.size() < 6 ? random.nextInt(4) : 0;
      for (int i = 0; i < children; i++) {
        inclusive += call(stack);
      }
      add(name, 1, children, exclusive, recursive ? 0 : inclusive);
      if (stack.size() > 1) {
        add(String.join(" => ", stack), 1, children, exclusive, inclusive);
      }
      exclusiveByStack.merge(String.join(";", stack), exclusive, Long::sum);
      stack.remove(stack.size() - 1);
      return inclusive;
    }

    private void add(String name, long... figures) {
      long[] sums = rows.computeIfAbsent(name, key -> new long[figures.length]);
      for (int i = 0; i < sums.length; i++) {
        sums[i] += figures[i];
      }
    }

    String profile() {
      List<String> lines = new ArrayList<>();
      rows.forEach(
          (name, sums) ->
              lines.add(name + ": " + sums[0] + " " + sums[1] + " " + sums[2] + " " + sums[3]));
      return Profiles.of(lines.toArray(String[]::new));
    }

    List<String> stacks() {
      return exclusiveByStack.entrySet().stream()
          .map(stack -> stack.getKey() + " " + stack.getValue())
          .toList();
    }
  }
}
