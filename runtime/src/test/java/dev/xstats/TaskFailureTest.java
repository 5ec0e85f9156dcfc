package dev.xstats;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.xstats.TaskProfiler.Mode;
import dev.xstats.TaskReport.Event;
import dev.xstats.host.Failures;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An error inside an event costs that event, and the next task is measured as usual. */
class TaskFailureTest extends WithTaskProfiler {
  private void assertRecovery(long lostBefore) {
    assertThat(Failures.lostEvents()).isGreaterThan(lostBefore);
    long finished = profiler.report().count(Event.FINISH);
    TaskProfiler.Task next = profiler.created();
    next.running();
    clocks.at(1);
    next.finished();
    clocks.at(5);
    TaskReport report = profiler.report();
    assertThat(report.count(Event.FINISH)).isEqualTo(finished + 1);
    assertThat(report.outOfOrder()).isEqualTo(0);
    assertThat(report.workers().get(0).levelNanos(1).orElseThrow()).isEqualTo(SECOND);
    assertThat(report.workers().get(0).levelNanos(2).orElseThrow()).isEqualTo(0);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void aWatchedTaskRunsWhicheverEventFails(int failingRead) {
    Executor direct = profiler.watch((Executor) Runnable::run);
    profiler.start(Mode.DETAILED);
    long lost = Failures.lostEvents();
    List<String> runs = new ArrayList<>();
    clocks.readsUntilFailure.set(failingRead);
    direct.execute(() -> runs.add("ran"));
    assertThat(runs).containsExactly("ran");
    assertRecovery(lost);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6})
  void aSchedulersTaskStaysInOrderWhicheverEventFails(int failingRead) {
    profiler.start(Mode.DETAILED);
    long lost = Failures.lostEvents();
    clocks.readsUntilFailure.set(failingRead);
    TaskProfiler.Task task = profiler.created();
    task.running();
    task.yielded();
    task.running();
    task.finished();
    task.freed();
    assertThat(Failures.lostEvents()).isEqualTo(lost + 1);
    assertRecovery(lost);
  }

  @Test
  void aStopThatFailsLeavesTheProfilerRunning() {
    profiler.start(Mode.BASIC);
    clocks.readsUntilFailure.set(1);
    assertThrows(OutOfMemoryError.class, profiler::stop);
    profiler.created();
    profiler.stop();
    assertThat(profiler.report().count(Event.CREATE)).isEqualTo(1);
  }

  @Test
  void aThreadKeepsManyProfilersApart() throws Exception {
    assertManyProfilersStayApart(thread("worker"));
  }

  @Test
  void aVirtualThreadKeepsManyProfilersApart() throws Exception {
    assertManyProfilersStayApart(virtualThreads());
  }

  private void assertManyProfilersStayApart(ExecutorService thread) {
    List<TaskProfiler> profilers = new ArrayList<>();
    List<TaskProfiler.Task> tasks = new ArrayList<>();
    for (int i = 0; i < 20; i++) {
      profilers.add(new OpenTaskProfiler("p" + i, clocks, new ArrayList<>()));
      profilers.get(i).start(Mode.BASIC);
      tasks.add(profilers.get(i).created());
    }
    at(
        0,
        thread,
        () -> tasks.forEach(TaskProfiler.Task::running),
        () -> clocks.at(1),
        () -> tasks.forEach(TaskProfiler.Task::finished));
    for (TaskProfiler each : profilers) {
      assertThat(each.report().outOfOrder()).isEqualTo(0);
      assertThat(each.report().workers().get(0).levelNanos(1).orElseThrow()).isEqualTo(SECOND);
    }
  }

  @Test
  void aLongLivedThreadKeepsNoProfilerAlive() {
    WeakReference<FakeClocks> itsClocks = useAndDropAProfiler();
    for (int i = 0; i < 20 && !itsClocks.refersTo(null); i++) {
      System.gc();
    }
    assertThat(itsClocks.get()).isNull();
  }

  private static WeakReference<FakeClocks> useAndDropAProfiler() {
    FakeClocks own = new FakeClocks();
    try (TaskProfiler dropped = new OpenTaskProfiler("dropped", own, new ArrayList<>())) {
      dropped.start(Mode.DETAILED);
      dropped.created().running();
    }
    return new WeakReference<>(own);
  }
}
