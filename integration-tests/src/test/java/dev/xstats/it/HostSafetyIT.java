package dev.xstats.it;

import static com.google.common.truth.Truth.assertThat;

import dev.xstats.it.programs.Loaders;
import dev.xstats.it.programs.ManyThreads;
import dev.xstats.it.programs.Misuse;
import dev.xstats.it.support.Built;
import dev.xstats.it.support.Command;
import dev.xstats.it.support.Outcome;
import dev.xstats.it.support.Project;
import dev.xstats.it.support.QuickJvm;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Memory, class loaders and misuse, each in a JVM of its own. */
@Order(1)
@Execution(ExecutionMode.CONCURRENT)
class HostSafetyIT {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"virtual, 1000000", "platform, 100000"})
  void shortLivedThreadsAreExactInFlatMemory(String kind, int threads) {
    if (kind.equals("virtual")) {
      Built.needJdk(21);
    }
    List<String> lines =
        Built.quickProgram(folder, ManyThreads.class, "-Xmx128m", "-Xss256k", kind, "" + threads)
            .run()
            .quietOut()
            .lines()
            .toList();
    assertThat(lines.get(0)).isEqualTo(threads + " " + threads + " " + 3 * threads);
    assertThat(Long.parseLong(lines.get(1))).isLessThan(1_000_000);
  }

  private Command loaders(String scenario) {
    return Built.program(
        folder,
        Loaders.class,
        scenario,
        Built.TEST_CLASSES.toString(),
        Built.RUNTIME.toString(),
        Built.ANNOTATIONS.toString());
  }

  @ParameterizedTest
  @CsvSource({
    "runtime-inside, HIT cnt: +1",
    "dead-thread, HIT cnt: +1",
    "runtime-in-parent, Rows: unloaded with its class loader"
  })
  void aDroppedLoaderIsCollected(String scenario, String reported) {
    Command command =
        loaders(scenario)
            .env("XSTATS_STATSFILE", "stats.txt")
            .env("XSTATS_STATSPERIOD", "1h")
            .env("XSTATS_PROFILEDIR", "profile")
            .env("XSTATS_TRACEFILE", "trace.txt");
    assertThat(command.run().quietOut().strip()).isEqualTo("collected");
    assertThat(new Project(folder).read("stats.txt")).containsMatch(reported);
  }

  @Test
  void twoTablesTouchedInOppositeOrderNeitherDeadlockNorLoseACount() {
    assertThat(loaders("opposite").env("XSTATS_STATSMASK", "all").run().quietOut().strip())
        .isEqualTo("800");
  }

  @Test
  void twoCopiesOfTheRuntimeBothReport() {
    String warning =
        loaders("two-runtimes")
            .env("XSTATS_STATSFILE", "stats.txt")
            .run()
            .succeeded()
            .onlyWarning();
    Project project = new Project(folder);
    assertThat(project.read("stats.txt")).containsMatch("HIT cnt: +1\n");
    assertThat(project.read(warning.substring(warning.lastIndexOf(' ') + 1)))
        .containsMatch("HIT cnt: +2\n");
  }

  @Test
  void aNegativeAmountIsIgnoredWithOneWarning() {
    Outcome outcome = Built.program(folder, Misuse.class, "negative").run().succeeded();
    assertThat(outcome.onlyWarning()).contains("Rows.HIT");
    assertThat(outcome.out().strip()).isEqualTo("4");
  }

  @Test
  void aFirstProbeWithNoStackLeftBreaksNoLaterOne() {
    Outcome outcome = Built.program(folder, Misuse.class, "-Xss256k", "no-stack").run().succeeded();
    assertThat(outcome.out().strip()).isEqualTo("5 1");
    assertThat(outcome.err())
        .matches("(XStats warning: probes lost events to a nearly full .*\n)?");
  }

  @Test
  void codeForANewerRuntimeStaysOffWithOneWarning() {
    Outcome outcome = Built.program(folder, Misuse.class, "newer").run().succeeded();
    assertThat(outcome.onlyWarning()).contains("app.Future needs link level 99");
    assertThat(outcome.out().strip()).isEqualTo("false false");
  }

  @ParameterizedTest
  @CsvSource({"2000, false, 72, 90", "500, true, 104, 122"})
  void manyRowsOnTwoHundredThreadsFitInTheDocumentedBytes(
      int count, boolean percentiles, int bytes, int bytesAfterReset) {
    String row = "@IntVal(percentiles = " + percentiles + ") R";
    String rows =
        IntStream.range(0, count).mapToObj(i -> row + i).collect(Collectors.joining(",\n"));
    Project project =
        new Project(folder)
            .write(
                "src/Big.java",
                "import dev.xstats.annotations.*;\n@StatsTable enum Big {" + rows + "}")
            .write(
                "src/Main.java",
                """
                import static dev.xstats.it.programs.Heap.used;

                import dev.xstats.XStats;
                import java.util.concurrent.Phaser;

                class Main {
                  public static void main(String[] args) throws Exception {
                    XStats.setStatsMask("all");
                    int rows = Big.values().length;
                    BigStats.recordR0(1);
                    Phaser step = new Phaser(201);
                    for (int i = 0; i < 200; i++) {
                      new Thread(() -> {
                        step.arriveAndAwaitAdvance();
                        BigStats.recordR%1$s(2);
                        step.arriveAndAwaitAdvance();
                        step.arriveAndAwaitAdvance();
                      }).start();
                    }
                    long idle = used();
                    step.arriveAndAwaitAdvance();
                    step.arriveAndAwaitAdvance();
                    System.out.println((used() - idle) / 200 / rows);
                    System.out.println(XStats.snapshotAndReset().get(BigStats.R%1$s).sum());
                    System.out.println((used() - idle) / 200 / rows);
                    step.arrive();
                  }
                }
                """
                    .formatted(count - 1));
    project.javac("-cp", Built.path(Built.LIBRARIES, Built.TEST_CLASSES)).quietOut();
    List<Long> printed =
        project
            .run(
                "java",
                QuickJvm.OPTIONS,
                "-Xmx128m",
                "-cp",
                Built.path("out", Built.LIBRARIES, Built.TEST_CLASSES),
                "Main")
            .quietOut()
            .lines()
            .map(Long::valueOf)
            .toList();
    System.out.println(
        "Bytes for a row and thread, percentiles = "
            + percentiles
            + ", before and after a reset: "
            + printed.get(0)
            + ", "
            + printed.get(2));
    assertThat(printed.get(1)).isEqualTo(400);
    assertThat(printed.get(0)).isAtMost(bytes);
    assertThat(printed.get(2)).isAtMost(bytesAfterReset);
  }
}
