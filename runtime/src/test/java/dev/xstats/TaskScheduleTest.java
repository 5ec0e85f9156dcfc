package dev.xstats;

import static com.google.common.truth.Truth.assertThat;

import dev.xstats.TaskProfiler.Clock;
import dev.xstats.TaskProfiler.Mode;
import dev.xstats.TaskProfiler.Task;
import dev.xstats.TaskProfiler.View;
import dev.xstats.TaskReport.Event;
import dev.xstats.TaskReport.Figure;
import java.math.BigInteger;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Scripted schedules, whose figures were worked out from the scripts. */
class TaskScheduleTest extends WithTaskProfiler {
  private static final Executor HERE = Runnable::run;

  /**
   * Over 40 seconds:
   *
   * <pre>
   * task  created     slices                         finished  freed
   * a     0 on Ext    2-6 on 0, 10-14, 20-22 on 1    14, 22    30     yields once, is revived once
   * b     1 on Ext    3-5 on 1, 12-18 on 0           18        19     is suspended once
   * c     13 on 0     14-16 on 0, inside b           16        never
   * d     24 on Ext   none; cancelled at 25                    26
   * e     28 on Ext   34 to the stop on 1
   * </pre>
   */
  private void runTheScript(Mode mode) {
    Executor zero = thread("zero");
    Executor one = thread("one");
    Task[] c = new Task[1];
    profiler.start(mode);
    Task a = profiler.created();
    clocks.at(1);
    Task b = profiler.created();
    at(2, zero, a::running);
    at(3, one, b::running);
    at(5, one, b::suspended);
    at(6, zero, a::yielded);
    at(8, HERE, b::resumed);
    at(10, one, a::running);
    at(12, zero, b::running);
    at(13, zero, () -> c[0] = profiler.created());
    at(14, one, a::finished);
    at(14, zero, c[0]::running);
    at(16, zero, c[0]::finished, c[0]::joined);
    at(18, zero, b::finished);
    at(19, HERE, b::joined, b::freed, a::revived);
    at(20, one, a::running);
    at(22, one, a::finished);
    clocks.at(24);
    Task d = profiler.created();
    at(25, HERE, d::cancelled);
    at(26, HERE, d::freed);
    clocks.at(28);
    Task e = profiler.created();
    at(30, zero, a::freed);
    at(34, one, e::running);
    clocks.at(40);
    profiler.stop();
    at(50, one, e::finished);
  }

  private static final String EVENTS_AND_LEVELS =
      """
      , ES-0, ES-1, Ext
      # of events of ULT/create, 1, 0, 4
      # of events of ULT/join, 1, 0, 1
      # of events of ULT/free, 1, 0, 2
      # of events of ULT/revive, 0, 0, 1
      # of events of ULT/run, 3, 4, 0
      # of events of ULT/finish, 2, 2, 0
      # of events of ULT/cancel, 0, 0, 1
      # of events of ULT/yield, 1, 0, 0
      # of events of ULT/suspend, 0, 1, 0
      # of events of ULT/resume, 0, 0, 1
      Level 0 elapsed (approx.) [s], 40, 40, 0
      Level 1 elapsed (approx.) [s], 10, 14, 0
      Level 2 elapsed (approx.) [s], 2, 0, 0
      Level 3 elapsed (approx.) [s], 0, 0, 0
      """;

  private static final String USE_AND_CREATIONS =
      """
      , Average, ES-0, ES-1
      Approx. ULT granularity [s], 6, 5, 7
      Approx. ULT throughput [/s], 0.0500000000, 0.0500000000, 0.0500000000
      Approx. non-main scheduling ratio [%], 30, 25, 35
      # of events of ULT/yield [/s], 0.0125000000, 0.0250000000, 0
      # of events of ULT/suspend [/s], 0.0125000000, 0, 0.0250000000
      , Sum, ES-0, ES-1, Ext
      # of created ULTs, 5, 1, 0, 4
      # of created ULTs [/s], 0.1250000000, 0.0250000000, 0, 0.1000000000
      """;

  @Test
  void aDetailedRunGivesEveryCell() {
    runTheScript(Mode.DETAILED);
    assertThat(csv(View.RAW))
        .isEqualTo(
            EVENTS_AND_LEVELS
                + """
                , Sum, Avg, Min, Max
                ULT/elapsed, 26, 6.5000000000, 2, 10
                ULT/T_firstrun-T_create, 11, 2.7500000000, 1, 6
                ULT/T_lastfinish-T_firstrun, 37, 12.3333333333, 2, 20
                ULT/T_lastfinish-T_create, 42, 14, 3, 22
                ULT/T_free-T_create, 50, 16.6666666667, 2, 30
                # of events of ULT/revive, 1, 0.2000000000, 0, 1
                # of events of ULT/yield, 1, 0.2000000000, 0, 1
                # of events of ULT/suspend, 1, 0.2000000000, 0, 1
                # of events of ULT/ES-change, 6, 1.2000000000, 0, 2
                """);
    assertThat(csv(View.SUMMARY))
        .isEqualTo(
            USE_AND_CREATIONS
                + """
                , Avg, Min, Max
                ULT execution time [s], 6.5000000000, 2, 10
                # of yield events per ULT, 0.2000000000, 0, 1
                # of suspend events per ULT, 0.2000000000, 0, 1
                # of execution stream changes per ULT, 1.2000000000, 0, 2
                Active time per ULT (last finish time - first execution time) [s], 12.3333333333, 2, 20
                Execution delay per ULT (first execution time - creation time) [s], 2.7500000000, 1, 6
                Completion time per ULT (last finish time - creation time) [s], 14, 3, 22
                Lifetime per ULT (free time - create time) [s], 16.6666666667, 2, 30
                """);
  }

  @Test
  void aBasicRunHasNoFiguresOfSingleTasks() {
    runTheScript(Mode.BASIC);
    assertThat(csv(View.RAW)).isEqualTo(EVENTS_AND_LEVELS);
    assertThat(csv(View.SUMMARY)).isEqualTo(USE_AND_CREATIONS);
    assertThat(profiler.report().perTask(Figure.EXECUTION_TIME)).isEmpty();
  }

  @Test
  void theTypedReportHasTheSameFigures() {
    runTheScript(Mode.DETAILED);
    TaskReport report = profiler.report();
    assertThat(report.periodNanos()).isEqualTo(40 * SECOND);
    assertThat(Stream.of(Event.values()).map(report::count).toList())
        .isEqualTo(List.of(5L, 2L, 3L, 1L, 7L, 4L, 1L, 1L, 1L, 1L));
    assertThat(report.externalCount(Event.CREATE)).isEqualTo(4);
    TaskReport.Worker one = report.workers().get(1);
    assertThat(one.name()).isEqualTo("one");
    assertThat(one.count(Event.RUN)).isEqualTo(4);
    assertThat(one.granularityNanos()).hasValue(7e9);
    assertThat(one.throughput()).isEqualTo(0.05);
    assertThat(one.busyPercent()).hasValue(35);
    assertThat(Stream.of(Figure.values()).filter(f -> report.perTask(f).isEmpty()))
        .containsExactly(Figure.CPU_TIME);
    assertThat(perTask(Figure.DELAY).toString())
        .isEqualTo("count=4 sum=11000000000 min=1000000000 max=6000000000");
  }

  private List<Long> levels(int worker) {
    TaskReport.Worker its = profiler.report().workers().get(worker);
    return IntStream.range(0, 4).mapToObj(i -> its.levelNanos(i).orElseThrow() / SECOND).toList();
  }

  @Test
  void cpuTimeReplacesWallTimeInTheLevels() {
    Executor worker = thread("worker");
    at(0, worker, () -> clocks.useCpu(100));
    profiler.start(Mode.DETAILED, Clock.CPU);
    Task task = profiler.created();
    Task open = profiler.created();
    at(1, worker, () -> clocks.useCpu(1), task::running, () -> clocks.useCpu(3));
    at(9, worker, task::finished, () -> clocks.useCpu(2), open::running, () -> clocks.useCpu(4));
    clocks.at(20);
    profiler.stop();
    assertThat(profiler.report().clock()).isEqualTo(Clock.CPU);
    assertThat(csv(View.RAW)).contains("Level 0 elapsed [s], 10, 0\nLevel 1 elapsed [s], 7, 0\n");
    assertThat(csv(View.RAW)).contains("\nULT/actual_elapsed, 3, 3, 3, 3\n# of events of ULT/rev");
    assertThat(csv(View.SUMMARY)).contains("\nNon-main scheduling ratio [%], 70, 70\n");
    assertThat(csv(View.SUMMARY))
        .contains(
            """
            ULT execution time [s], 9.5000000000, 8, 11
            ULT granularity (execution time - ES unscheduled time) [s], 3, 3, 3
            """);
  }

  @Test
  void aSliceThatIsOpenAtTheStartCountsFromThere() {
    Task outer = profiler.created();
    Task inner = profiler.created();
    Task throughout = profiler.created();
    at(1, HERE, outer::running, inner::running);
    at(1, thread("silent"), throughout::running);
    clocks.at(10);
    profiler.start(Mode.DETAILED);
    at(13, HERE, inner::finished);
    at(15, HERE, outer::finished);
    clocks.at(30);
    assertThat(levels(0)).isEqualTo(List.of(20L, 5L, 3L, 0L));
    assertThat(levels(1)).isEqualTo(List.of(20L, 20L, 0L, 0L));
    assertThat(perTask(Figure.EXECUTION_TIME).sum()).isEqualTo(BigInteger.valueOf(8 * SECOND));
    assertThat(profiler.report().perTask(Figure.DELAY)).isEmpty();
    assertThat(csv(View.RAW)).contains("ULT/T_firstrun-T_create, , , , \n");
    assertThat(profiler.report().toString()).containsMatch("Execution delay .*\\] +- +- +-\n");
  }

  @Test
  void levelsPastTheThirdAreDropped() {
    profiler.start(Mode.BASIC);
    List<Task> tasks = Stream.generate(profiler::created).limit(5).toList();
    for (int i = 0; i < 5; i++) {
      at(i, HERE, tasks.get(i)::running);
    }
    for (int i = 4; i >= 0; i--) {
      at(10 - i, HERE, tasks.get(i)::finished);
    }
    assertThat(levels(0)).isEqualTo(List.of(10L, 10L, 8L, 6L));
    assertThat(profiler.report().outOfOrder()).isEqualTo(0);
  }

  @Test
  void eventsOutOfOrderAreCountedAndChangeNothingElse() {
    profiler.start(Mode.DETAILED);
    Task task = profiler.created();
    at(1, HERE, task::finished, task::yielded, task::suspended, task::resumed, task::revived);
    at(2, HERE, task::running, task::running, task::freed);
    at(3, thread("other"), task::finished, task::cancelled);
    at(4, HERE, task::finished, task::finished, task::freed, task::freed, task::joined);
    assertThat(profiler.report().outOfOrder()).isEqualTo(12);
    assertThat(levels(0)).isEqualTo(List.of(4L, 2L, 0L, 0L));
    assertThat(profiler.report().count(Event.FINISH)).isEqualTo(1);
    assertThat(csv(View.SUMMARY)).endsWith(", Sum\n# of out-of-order events, 12\n");
  }

  @Test
  void aSliceThatIsNeverClosedEndsWithTheOneRoundIt() {
    profiler.start(Mode.BASIC);
    Task outer = profiler.created();
    Task forgotten = profiler.created();
    Task next = profiler.created();
    at(0, HERE, outer::running);
    at(1, HERE, forgotten::running);
    at(3, HERE, outer::finished);
    at(5, HERE, next::running);
    at(6, HERE, forgotten::finished);
    at(7, HERE, next::finished);
    clocks.at(9);
    assertThat(levels(0)).isEqualTo(List.of(9L, 5L, 2L, 0L));
    assertThat(profiler.report().outOfOrder()).isEqualTo(1);
  }

  @Test
  void aSumDoesNotWrap() {
    long century = 100L * 365 * 24 * 3600;
    profiler.start(Mode.DETAILED);
    List<Task> tasks = Stream.generate(profiler::created).limit(7).toList();
    tasks.forEach(task -> at(century, HERE, task::running, task::finished, task::freed));
    assertThat(perTask(Figure.DELAY).sum())
        .isEqualTo(BigInteger.valueOf(7 * century).multiply(BigInteger.valueOf(SECOND)));
  }

  @Test
  void virtualThreadsAreOneWorkerWithNoCpuTime() throws Exception {
    ExecutorService threads = virtualThreads();
    profiler.start(Mode.DETAILED);
    Task task = profiler.created();
    at(1, threads, task::running, () -> clocks.at(3), task::yielded);
    at(4, threads, task::running, () -> clocks.at(7), task::finished);
    assertThat(profiler.report().workers()).hasSize(1);
    assertThat(levels(0)).isEqualTo(List.of(7L, 5L, 0L, 0L));
    assertThat(perTask(Figure.WORKER_CHANGES).max()).isEqualTo(1);

    profiler.stop();
    profiler.start(Mode.DETAILED, Clock.CPU);
    at(8, threads, task::revived, task::running, task::finished);
    assertThat(profiler.report().workers().get(0).busyPercent()).isEmpty();
    assertThat(profiler.report().perTask(Figure.CPU_TIME)).isEmpty();
    assertThat(csv(View.RAW)).contains("Level 1 elapsed [s], , 0\n");
  }
}
