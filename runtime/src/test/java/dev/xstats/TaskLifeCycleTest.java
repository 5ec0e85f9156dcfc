package dev.xstats;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.xstats.TaskProfiler.Mode;
import dev.xstats.TaskProfiler.Task;
import dev.xstats.TaskProfiler.View;
import dev.xstats.TaskReport.Event;
import dev.xstats.TaskReport.Figure;
import dev.xstats.task.JvmClocks;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

class TaskLifeCycleTest extends WithTaskProfiler {
  private static void assertRefused(String state, Executable... calls) {
    for (Executable call : calls) {
      assertThat(assertThrows(IllegalStateException.class, call))
          .hasMessageThat()
          .endsWith("task profiler \"test\": it is " + state);
    }
  }

  @Test
  void misuseThrowsWithTheState() {
    Executable start = () -> profiler.start(Mode.BASIC);
    assertRefused("clean", profiler::stop, profiler::reset, profiler::report, () -> csv(View.RAW));
    profiler.start(Mode.BASIC);
    assertRefused("running", start, profiler::reset);
    profiler.stop();
    assertRefused("stopped", profiler::stop);
    profiler.reset();
    assertRefused("clean", profiler::report);
    profiler.start(Mode.BASIC);
    profiler.close();
    profiler.close();
    assertRefused(
        "closed",
        start,
        profiler::stop,
        profiler::reset,
        profiler::report,
        () -> profiler.watch(Runnable::run));
  }

  @Test
  void aStopFreezesTheFiguresAndAStartDropsThem() {
    profiler.start(Mode.DETAILED);
    Task task = profiler.created();
    at(1, Runnable::run, task::running, () -> clocks.at(2), task::yielded);
    profiler.stop();
    String first = csv(View.RAW);
    at(5, Runnable::run, task::running, task::suspended, profiler::created);
    assertThat(csv(View.RAW)).isEqualTo(first);

    profiler.start(Mode.DETAILED);
    assertThat(profiler.report().workers()).isEmpty();
    assertThat(csv(View.SUMMARY)).contains("\nULT execution time [s], 0, 0, 0\n");
    task.resumed();
    assertThat(profiler.report().externalCount(Event.RESUME)).isEqualTo(1);
    assertThat(perTask(Figure.YIELDS).max()).isEqualTo(0);
  }

  @Test
  void executorsAndTasksOutliveAClosedProfiler() {
    Executor watched = profiler.watch(Runnable::run);
    profiler.close();
    Task task = profiler.created();
    at(0, watched, task::running, task::finished, task::finished);
    assertThat(CompletableFuture.supplyAsync(() -> 7, watched).join()).isEqualTo(7);
  }

  @Test
  void aTaskThatIsNeverFreedIsCollectedAndStillCounts() {
    profiler.start(Mode.DETAILED);
    Task task = profiler.created();
    task.running();
    clocks.at(3);
    task.finished();
    WeakReference<Task> reference = new WeakReference<>(task);
    task = null;
    while (!reference.refersTo(null)) {
      System.gc();
    }
    assertThat(perTask(Figure.EXECUTION_TIME).max()).isEqualTo(3 * SECOND);
    assertThat(perTask(Figure.EXECUTION_TIME).count()).isEqualTo(1);
    assertThat(profiler.report().perTask(Figure.LIFETIME)).isEmpty();
  }

  @Test
  void threadsThatHaveEndedKeepTheirCountsInBoundedColumns() throws InterruptedException {
    profiler.start(Mode.DETAILED);
    for (int i = 0; i < 600; i++) {
      Thread thread = new Thread(() -> profiler.watch(Runnable::run).execute(() -> {}));
      thread.start();
      thread.join();
    }
    assertOutcomes(600, 0);
    assertThat(profiler.report().workers()).hasSize(257);
    assertThat(profiler.report().workers().get(256).count(Event.RUN)).isEqualTo(344);
    assertThat(perTask(Figure.DELAY).count()).isEqualTo(600);
  }

  @Test
  void aReportOfBusyThreadsNeverHoldsAnEffectWithoutItsCause() throws Exception {
    TaskProfiler real = new OpenTaskProfiler("real", new JvmClocks(), new ArrayList<>());
    ExecutorService pool = real.watch(owned(Executors.newFixedThreadPool(2)));
    AtomicBoolean goesOn = new AtomicBoolean(true);
    Semaphore room = new Semaphore(64);
    real.start(Mode.DETAILED);
    CompletableFuture<Long> submitted =
        CompletableFuture.supplyAsync(
            () -> {
              long tasks = 0;
              for (; goesOn.get(); tasks += 2) {
                room.acquireUninterruptibly();
                Task inner = real.created();
                pool.execute(
                    () -> {
                      inner.running();
                      inner.finished();
                      inner.freed();
                      room.release();
                    });
              }
              return tasks;
            },
            thread("submitter"));
    long finishes = 0;
    for (int reports = 0; reports < 2000 || finishes < 100_000; reports++) {
      TaskReport report = real.report();
      assertThat(report.count(Event.FINISH)).isAtLeast(finishes);
      finishes = report.count(Event.FINISH);
      assertThat(report.count(Event.RUN)).isAtMost(report.count(Event.CREATE));
      for (TaskReport.Worker worker : report.workers()) {
        assertThat(worker.count(Event.RUN) - worker.count(Event.FINISH)).isAnyOf(0L, 1L, 2L);
        assertThat(worker.levelNanos(2).orElseThrow()).isAtMost(worker.levelNanos(1).orElseThrow());
        assertThat(worker.levelNanos(1).orElseThrow()).isAtMost(report.periodNanos());
      }
    }
    goesOn.set(false);
    long tasks = submitted.get();
    drain(pool);
    assertThat(real.report().count(Event.FREE)).isEqualTo(tasks);
    assertThat(real.report().perTask(Figure.LIFETIME).orElseThrow().count()).isEqualTo(tasks);
  }
}
