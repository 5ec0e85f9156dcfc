package dev.xstats.task;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.xstats.event.TimelineProbes;
import dev.xstats.host.Failures;
import dev.xstats.host.GlobalGates;
import dev.xstats.host.ThreadRecords;
import dev.xstats.model.TaskReading;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * One task profiler, but for the rules of its life cycle: it starts and ends periods, and reads
 * them. Events never wait for its lock.
 */
public final class Recorder {
  final Clocks clocks;
  final WorkerRegistry workers = new WorkerRegistry(this);

  /** The watched tasks whose futures may be cancelled behind our back. */
  final WeakTaskList<WatchedTask, PendingOutcome> awaited = new WeakTaskList<>();

  volatile RecorderState state = RecorderState.IDLE;

  /** Repeats what the state says, one load nearer, for the sake of a stopped profiler. */
  private volatile boolean isRunning;

  private final String name;
  private final ReentrantLock lock = new ReentrantLock();

  /** The timeline's number for the name, or -1. Threads that race to set it agree. */
  private int nameId = -1;

  @GuardedBy("lock")
  private int periods;

  @GuardedBy("lock")
  private long snapshots;

  static {
    WarmUp.run();
  }

  /** Makes a recorder that is not running. */
  public Recorder(String name, Clocks clocks) {
    this.name = name;
    this.clocks = clocks;
  }

  String name() {
    return name;
  }

  boolean isRunning() {
    return isRunning;
  }

  /** Starts the span of a run on the timeline, and returns its key, or 0 if there is none. */
  long beginSpan() {
    return GlobalGates.TIMELINE.isOpen() && isRunning ? recordBegin() : 0;
  }

  private long recordBegin() {
    try {
      TimelineProbes timeline = TimelineProbes.active();
      if (nameId < 0) {
        nameId = timeline.idOfTask(name);
      }
      return timeline.beginTask(nameId);
    } catch (Throwable failure) {
      Failures.lost(failure);
      return 0;
    }
  }

  /** Ends the span with this key, if there is one. */
  static void endSpan(long key) {
    if (GlobalGates.TIMELINE.isOpen() && key != 0) {
      try {
        TimelineProbes.active().endTask(key);
      } catch (Throwable failure) {
        Failures.lost(failure);
      }
    }
  }

  /** Starts a period, in CPU time if {@code cpu} is given. */
  public void start(boolean isDetailed, Clocks.@Nullable Cpu cpu) {
    // What was cancelled before must not be found in this period.
    awaited.sweepAndHold(() -> {});
    ThreadRecords.sweep();
    lock.lock();
    try {
      RecorderState first = new RecorderState(new Period(++periods, isDetailed, clocks, cpu), 0);
      isRunning = true;
      state = first;
    } finally {
      lock.unlock();
    }
  }

  /** Reads the running period, and ends it if {@code isLast}. */
  public TaskReading read(boolean isLast) {
    awaited.sweepAndHold(() -> {});
    ThreadRecords.sweep();
    lock.lock();
    try {
      Period period = Objects.requireNonNull(state.period());
      AtomicReference<TaskReading> reading = new AtomicReference<>();
      long snapshot = ++snapshots;
      period.histories.hold(() -> reading.set(takeSnapshot(snapshot, period, isLast)));
      return Objects.requireNonNull(reading.get());
    } finally {
      lock.unlock();
    }
  }

  /** If the reading fails, the period goes on. */
  private TaskReading takeSnapshot(long snapshot, Period period, boolean isLast) {
    RecorderState afterwards = state;
    state = new RecorderState(isLast ? null : period, snapshot);
    try {
      long now = period.now();
      TaskReading reading = new ReadingBuilder(period, snapshot, workers.all()).read(name, now);
      afterwards = isLast ? RecorderState.IDLE : afterwards;
      isRunning = !isLast;
      return reading;
    } finally {
      state = afterwards;
    }
  }

  /** Moves the counters of a thread that has ended to the period; false if a reader is at work. */
  boolean retireUnlessBusy(WorkerRegistry.Worker worker) {
    if (lock.isHeldByCurrentThread() || !lock.tryLock()) {
      return false;
    }
    try {
      Period period = state.period();
      if (worker.isRegistered()) {
        if (period != null) {
          // A copy, so that nothing has changed if this fails and is tried again.
          period.ended.add(WorkerColumn.of(worker.counters, worker.counters.slots.clone(), period));
        }
        worker.unregister();
      }
      return true;
    } finally {
      lock.unlock();
    }
  }

  /** An executor that passes tasks on to {@code executor}, and has each of its interfaces. */
  public Executor watch(Executor executor) {
    return WatchedExecutor.of(this, executor);
  }

  /** Adds 1 to a slot of the calling thread's counters. */
  void note(int slot) {
    if (!isRunning()) {
      return;
    }
    try {
      WorkerCounters counters = workers.enter();
      try {
        counters.catchUp(state);
        counters.slots[slot]++;
      } finally {
        counters.end();
      }
    } catch (Throwable failure) {
      Failures.lost(failure);
    }
  }
}
