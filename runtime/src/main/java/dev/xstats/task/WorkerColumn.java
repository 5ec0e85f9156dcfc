package dev.xstats.task;

import static dev.xstats.model.WorkerReading.LEVELS;

import dev.xstats.model.TaskEvent;
import dev.xstats.model.WorkerReading;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * One column of a task profiler's tables: a copy of one thread's counters, or the sum of several.
 */
final class WorkerColumn {
  static final Comparator<WorkerColumn> BY_FIRST_SLICE =
      Comparator.comparingLong(column -> column.slots[WorkerCounters.FIRST_SLICE]);

  final long[] slots;
  private final String thread;

  /** An empty column. */
  WorkerColumn(String thread) {
    this(thread, new long[WorkerCounters.SIZE]);
  }

  private WorkerColumn(String thread, long[] slots) {
    this.thread = thread;
    this.slots = slots;
  }

  /** Takes over a copy of a thread's counters. */
  static WorkerColumn of(WorkerCounters counters, long[] slots, Period period) {
    WorkerCounters.clearIfStale(slots, period);
    WorkerCounters.Owner owner = counters.owner;
    Clocks.Cpu cpu = period.cpu;
    if (cpu != null && owner == null) {
      slots[WorkerCounters.CPU_UNKNOWN] = 1;
    } else if (cpu != null && owner != null) {
      // A thread that has ended has no clock, and keeps its last reading.
      slots[WorkerCounters.CPU] =
          Math.max(slots[WorkerCounters.CPU], cpu.of(owner.id) - period.cpuAtStart(owner.id));
      for (int level = 1; level < LEVELS; level++) {
        slots[WorkerCounters.TIME + level] +=
            slots[WorkerCounters.OPEN + level] * slots[WorkerCounters.CPU];
      }
    }
    return new WorkerColumn(owner == null ? "" : owner.name, slots);
  }

  boolean ranTasks() {
    return slots[WorkerCounters.SLICES_CLOSED] > 0 || slots[WorkerCounters.OPEN + 1] > 0;
  }

  void add(WorkerColumn other) {
    long firstSlice = other.slots[WorkerCounters.FIRST_SLICE];
    if (firstSlice != 0
        && (slots[WorkerCounters.FIRST_SLICE] == 0
            || firstSlice < slots[WorkerCounters.FIRST_SLICE])) {
      slots[WorkerCounters.FIRST_SLICE] = firstSlice;
    }
    slots[WorkerCounters.WALL] =
        Math.max(slots[WorkerCounters.WALL], other.slots[WorkerCounters.WALL]);
    for (int i = WorkerCounters.OPEN; i < WorkerCounters.FIGURES; i++) {
      slots[i] += other.slots[i];
    }
    FigureTotals.addAll(slots, other.slots);
  }

  WorkerReading asWorker(Period period, long now) {
    boolean usesCpu = period.cpu != null;
    List<Long> levels = new ArrayList<>();
    if (!usesCpu || slots[WorkerCounters.CPU_UNKNOWN] == 0) {
      levels.add(usesCpu ? slots[WorkerCounters.CPU] : now);
      for (int level = 1; level < LEVELS; level++) {
        long stillOpen = usesCpu ? 0 : slots[WorkerCounters.OPEN + level] * now;
        levels.add(Math.max(0, slots[WorkerCounters.TIME + level] + stillOpen));
      }
    }
    return new WorkerReading(thread, events(), List.copyOf(levels));
  }

  /** The column of all other threads, which also gets the cancellations that nobody saw. */
  WorkerReading asExternal(long foundCancelled) {
    slots[WorkerCounters.slotOf(TaskEvent.CANCEL)] += foundCancelled;
    slots[WorkerCounters.slotOf(TaskEvent.FREE)] += foundCancelled;
    return new WorkerReading(thread, events(), List.of());
  }

  private List<Long> events() {
    return Arrays.stream(slots, WorkerCounters.EVENTS, WorkerCounters.FIGURES).boxed().toList();
  }
}
