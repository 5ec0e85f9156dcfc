package dev.xstats.task;

import dev.xstats.host.Failures;
import dev.xstats.host.GlobalGates;
import dev.xstats.host.Handles;
import dev.xstats.host.ThreadRecords;
import dev.xstats.model.TaskEvent;
import java.lang.invoke.MethodHandles;

/**
 * Initialises the classes and links the calls that task events use, before the first event. An
 * event may come on a full heap or stack, where an initialiser would fail and stay broken.
 */
final class WarmUp {
  private WarmUp() {}

  static void run() {
    Handles.initialize(
        MethodHandles.lookup(),
        Failures.class,
        GlobalGates.class,
        ThreadRecords.class,
        WorkerCounters.class,
        FigureTotals.class,
        WorkerColumn.class,
        ReportedTask.class,
        WatchedFuture.class);

    // The first call of a VarHandle links it, and a switch on an enum has a class of its own.
    TaskHistory history = new TaskHistory(0);
    history.tryBegin();
    history.begin();
    history.note(TaskEvent.JOIN, 0);
    history.end();
    ReportedTask.Stage.NEW.after(TaskEvent.CREATE, false);

    WatchedRunnable task = new WatchedRunnable(new Recorder("", new JvmClocks()), () -> {});
    task.mayRace();
    task.claim();
    PendingOutcome outcome = new PendingOutcome(task);
    outcome.claim(true);
    task.recorder.awaited.add(outcome);
    task.recorder.awaited.sweepAndHold(task.task);
  }
}
