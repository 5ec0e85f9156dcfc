package dev.xstats.task;

import dev.xstats.host.Handles;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/**
 * Settles whether a watched task that has a future runs or is cancelled, when two threads race.
 *
 * <p>The program gets the executor's own future, so its {@code cancel} is not seen. It is found
 * later, on the {@link WeakTaskList}; and a task that was collected before it ran was dropped.
 */
final class PendingOutcome extends WeakTaskList.Entry<WatchedTask> {
  private static final VarHandle STATE =
      Handles.field(MethodHandles.lookup(), PendingOutcome.class, "state", int.class);

  private static final int WAITING = 0;

  /** A periodic task is running, and will wait again. */
  private static final int BUSY = 1;

  private static final int SETTLED = 2;

  private final Recorder recorder;
  private volatile int state;

  PendingOutcome(WatchedTask task) {
    super(task);
    recorder = task.recorder;
  }

  /** True for the one caller that may run or cancel the task. */
  boolean claim(boolean isForGood) {
    return STATE.compareAndSet(this, WAITING, isForGood ? SETTLED : BUSY);
  }

  boolean isSettled() {
    return state == SETTLED;
  }

  /** Ends a claim that was not for good. */
  void release(boolean waitsAgain) {
    state = waitsAgain ? WAITING : SETTLED;
  }

  @Override
  boolean retire(int stripe) {
    if (state == WAITING) {
      WatchedTask task = get();
      if ((task == null || task.isFutureCancelled()) && claim(true)) {
        recorder.note(WorkerCounters.FOUND_CANCELLED);
        recorder.note(WorkerCounters.NEVER_RAN);
      }
    }
    return isSettled();
  }
}
