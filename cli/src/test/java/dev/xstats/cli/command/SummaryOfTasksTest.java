package dev.xstats.cli.command;

import static com.google.common.truth.Truth.assertThat;
import static dev.xstats.cli.command.Reports.rank;

import dev.xstats.model.TaskFigure;
import dev.xstats.model.TaskReading;
import dev.xstats.model.TaskSpread;
import dev.xstats.model.WorkerReading;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SummaryOfTasksTest {
  private static final long MILLI = 1_000_000;

  @TempDir Path folder;

  /** One second, in which one worker ran tasks that each waited 1 ms. */
  private static TaskReading profiler(long tasks, long busyMillis, boolean isDetailed) {
    List<Long> ran = List.of(0L, 0L, tasks, 0L, tasks, tasks, 0L, 0L, 0L, 0L);
    List<Long> made = List.of(tasks, 0L, 0L, 0L, 0L, 0L, 0L, 0L, 0L, 0L);
    TaskSpread delay = new TaskSpread(tasks, BigInteger.valueOf(tasks * MILLI), MILLI, MILLI);
    return new TaskReading(
        "io",
        isDetailed,
        false,
        1000 * MILLI,
        List.of(new WorkerReading("w", ran, List.of(1000 * MILLI, busyMillis * MILLI, 0L, 0L))),
        new WorkerReading("other threads", made, List.of()),
        isDetailed ? Map.of(TaskFigure.DELAY, delay) : Map.of(),
        0,
        0);
  }

  @Test
  void mergesProfilersOfOneNameOverRanks() {
    rank(0, 2).with(profiler(10, 200, true)).in(folder);
    rank(1, 2).with(profiler(20, 600, true)).with(profiler(10, 400, false)).in(folder);
    Run run = Run.xstats("summary", folder);
    assertThat(run.err()).isEmpty();
    assertThat(run.rows())
        .containsAtLeast(
            "Table tasks:io",
            "WORKERS count 3 1 1.5 2 1 33.3%",
            "GRANULARITY count 40 10 20 30 1 50.0%",
            "time 1.200 s 200.000 ms 600.000 ms 1.000 s 1 66.7%",
            "each min 20.000 ms, mean 30.000 ms, max 40.000 ms",
            "each min 20, mean 40, max 60",
            "CREATE count 40 10 20 30 1 50.0%",
            "Table tasks:io:each",
            "DELAY count 30 10 15 20 1 33.3%")
        .inOrder();
    assertThat(Run.xstats("summary", "--format=csv", "--rows=tasks:io.FINISH", folder).out())
        .contains("\"count\",,\"no\",2,40,10,20,30,1,50");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "detailed"      | "full"      | expected one of [basic, detailed] in "mode"
          "run": 10       | "run": -1   | expected a number from 0
          '"run": 10, '   | ''          | this object lacks "run"
          ', 0, 0]'       | ']'         | there are 4 levels
          "count": 10     | "count": 0  | expected a number from 1
          "max": 1000000  | "max": 1    | expected a number from 0 to 1 in "min"
          """)
  void aDamagedProfilerIsRefusedWithItsPlace(String good, String bad, String message) {
    String text = rank(0, 1).with(profiler(10, 200, true)).text().replace(good, bad);
    Run run = Run.xstats("summary", Reports.write(folder.resolve("s.json"), text));
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).containsMatch("s\\.json:\\d+:\\d+: ");
    assertThat(run.err()).contains(message);
  }
}
