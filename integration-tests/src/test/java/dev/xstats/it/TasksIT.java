package dev.xstats.it;

import static com.google.common.truth.Truth.assertThat;

import dev.xstats.it.programs.Ending;
import dev.xstats.it.programs.Tasking;
import dev.xstats.it.support.Built;
import dev.xstats.it.support.Outcome;
import dev.xstats.it.support.Project;
import dev.xstats.it.support.ReportSchema;
import dev.xstats.it.support.Xstats;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The task profiler in real JVMs. */
@Execution(ExecutionMode.CONCURRENT)
class TasksIT {
  private static final String TITLE = "> Task profiler io\\n0> forged:\n";

  @TempDir Path folder;

  @Test
  void aRunningProfilerIsInTheReportsOfExitWhichMergeOverRanks() {
    for (int rank = 0; rank < 2; rank++) {
      Built.program(folder, Tasking.class, "exit", rank == 0 ? "10" : "30")
          .env("XSTATS_STATSFILE", "job/s-%.json,s-%.txt")
          .env("PMI_RANK", rank)
          .env("PMI_SIZE", 2)
          .run()
          .quietOut();
    }
    Project project = new Project(folder);
    assertThat(project.read("s-1.txt")).contains(TITLE);
    assertThat(Xstats.cells(project.read("s-1.txt")))
        .containsAtLeast("1> # of created ULTs 30 0 30", "1> ES-0: pool-1-thread-1");
    var report = ReportSchema.check(project.read("job/s-1.json"));
    assertThat(report.at("/taskProfilers/0/workers/0/events/finish").asInt()).isEqualTo(30);
    assertThat(report.at("/taskProfilers/0/perTask").has("cpuNanos")).isFalse();
    assertThat(Xstats.cells(Xstats.run("summary", folder.resolve("job")).quietOut()))
        .containsAtLeast("FINISH count 40 10 20 30 1 50.0%", "DELAY count 40 10 20 30 1 50.0%");
  }

  @Test
  void aDumpHasAProfilerWhileItRunsAndOnceItHasStopped() {
    Outcome outcome = Built.program(folder, Tasking.class, "dump", "5").run().succeeded();
    assertThat(outcome.out()).isEmpty();
    assertThat(outcome.err().split(Pattern.quote(TITLE), -1)).hasLength(3);
  }

  @Test
  void cpuTimeLeavesOutSleepAndFallsBackWithoutItsModule() {
    assertThat(Built.program(folder, Tasking.class, "cpu", "1").run().quietOut())
        .isEqualTo("CPU leaves out sleep\n");
    Outcome bare =
        Built.program(folder, Tasking.class, "--limit-modules=java.base", "cpu", "1").run();
    assertThat(bare.succeeded().onlyWarning()).contains("uses wall time");
    assertThat(bare.out()).isEqualTo("WALL has sleep\n");
  }

  @Test
  void aProgramWithNoProfilerLoadsNoneOfItsClasses() {
    String loaded =
        Built.program(folder, Ending.class, "-verbose:class", "return")
            .env("XSTATS_STATSFILE", "s.json,s.txt")
            .run()
            .quietOut();
    assertThat(loaded).contains("dev.xstats.output.JsonReport ");
    assertThat(loaded).doesNotContainMatch("dev\\.xstats\\.\\S*([tT]ask|Worker|Fancy)");
  }

  @ParameterizedTest
  @CsvSource({"pool, 10000000", "hiddenPool, 2000000", "neverFreed, 2000000", "virtual, 1000000"})
  void memoryIsFlat(String how, long tasks) {
    if (how.equals("virtual")) {
      Built.needJdk(21);
    }
    List<Long> figures =
        Built.program(folder, Tasking.class, "-Xmx128m", how, Long.toString(tasks))
            .run()
            .quietOut()
            .lines()
            .map(Long::valueOf)
            .toList();
    System.out.println(tasks + " tasks (" + how + ") grew the heap by " + figures.get(0) + " B");
    assertThat(figures.get(0)).isLessThan(1_000_000L);
    assertThat(figures.subList(1, 3)).containsExactly(tasks, tasks);
  }
}
