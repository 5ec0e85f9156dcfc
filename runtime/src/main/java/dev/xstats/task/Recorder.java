package dev.xstats.task;

import dev.xstats.event.TimelineProbes;
import dev.xstats.host.GlobalGates;
import dev.xstats.host.Handles;
import dev.xstats.model.TaskEvent;
import dev.xstats.model.TaskReading;
import java.lang.invoke.MethodHandles;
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
  static {
    Handles.initialize(
        MethodHandles.lookup(),
        GlobalGates.class,
        WorkerCounters.class,
        FigureTotals.class,
        WorkerColumn.class,
        PendingOutcome.class,
        WatchedTask.class,
        ReportedTask.Stage.class);
  }

  final Clocks clocks;
  final WorkerRegistry workers = new WorkerRegistry(this::retireThreadsUnlessBusy);

  /** The watched tasks whose futures may be cancelled behind our back. */
  final WeakTaskList<WatchedTask, PendingOutcome> awaited = new WeakTaskList<>();

  volatile RecorderState state = RecorderState.IDLE;

  /** Repeats what the state says, one load nearer, for the sake of a stopped profiler. */
  private volatile boolean isRunning;

  private final String name;
  private final ReentrantLock lock = new ReentrantLock();

  /** The timeline's number for the name, or -1. Threads that race to set it agree. */
  private int nameId = -1;

  private int periods;
  private long snapshots;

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
    return GlobalGates.TIMELINE.isOpen() && isRunning ? beginSpan(TimelineProbes.active()) : 0;
  }

  private long beginSpan(TimelineProbes timeline) {
    if (nameId < 0) {
      nameId = timeline.idOfTask(name);
    }
    return timeline.beginTask(nameId);
  }

  static void endSpan(long key) {
    if (GlobalGates.TIMELINE.isOpen() && key != 0) {
      TimelineProbes.active().endTask(key);
    }
  }

  /** Starts a period, in CPU time if {@code cpu} is given. */
  public void start(boolean isDetailed, Clocks.@Nullable Cpu cpu) {
    // What was cancelled before must not be found in this period.
    awaited.sweepAndHold(() -> {});
    lock.lock();
    try {
      retireThreads();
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
    lock.lock();
    try {
      Period period = Objects.requireNonNull(state.period());
      retireThreads();
      AtomicReference<TaskReading> reading = new AtomicReference<>();
      period.histories.hold(() -> reading.set(takeSnapshot(period, isLast ? null : period)));
      return Objects.requireNonNull(reading.get());
    } finally {
      lock.unlock();
    }
  }

  private TaskReading takeSnapshot(Period period, @Nullable Period next) {
    RecorderState afterwards = new RecorderState(next, 0);
    state = new RecorderState(next, ++snapshots);
    try {
      long now = period.now();
      return new ReadingBuilder(period, snapshots, workers.all()).read(name, now);
    } finally {
      state = afterwards;
      isRunning = next != null;
    }
  }

  private void retireThreadsUnlessBusy() {
    if (lock.tryLock()) {
      try {
        retireThreads();
      } finally {
        lock.unlock();
      }
    }
  }

  private void retireThreads() {
    Period period = state.period();
    for (WorkerCounters counters : workers.takeEnded()) {
      if (period != null) {
        period.ended.add(WorkerColumn.of(counters, counters.slots, period));
      }
    }
  }

  /** Records that a scheduler has made a task. */
  public ReportedTask created() {
    ReportedTask task = new ReportedTask(this);
    task.record(TaskEvent.CREATE);
    return task;
  }

  /** An executor that passes tasks on to {@code executor}, and has each of its interfaces. */
  public Executor watch(Executor executor) {
    return WatchedExecutor.of(this, executor);
  }

  /** Adds 1 to a slot of the calling thread's counters. */
  void note(int slot) {
    if (isRunning()) {
      WorkerCounters counters = workers.enter();
      try {
        counters.catchUp(state);
        counters.slots[slot]++;
      } finally {
        counters.end();
      }
    }
  }
}
