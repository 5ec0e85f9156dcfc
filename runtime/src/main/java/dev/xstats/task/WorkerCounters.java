package dev.xstats.task;

import static dev.xstats.model.WorkerReading.LEVELS;

import dev.xstats.model.TaskEvent;
import dev.xstats.model.TaskFigure;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The events and times of one platform thread, or of whichever virtual thread holds these counters.
 * A <em>slice</em> is one stretch of a task's running, and its <em>level</em> is its depth of
 * nesting.
 *
 * <p>Opening a slice takes the time away from its level, and closing it adds the time; the reader
 * adds its own time for each slice that is open. So the counters of threads can be added up, a
 * virtual thread may close in one set of counters what it opened in another, and a slice that was
 * opened before the period counts from its start, which is 0.
 */
final class WorkerCounters extends VersionedCounters {
  private static final int PERIOD = 0;

  /** Orders the columns: the number of the thread's first slice among those of all threads. */
  static final int FIRST_SLICE = 1;

  /** The wall time of the latest event that read the clock. */
  static final int WALL = 2;

  /** The open slices at each level. They outlast a period; all later slots do not. */
  static final int OPEN = 3;

  static final int TIME = OPEN + LEVELS;

  /** The CPU time at the latest slice event. */
  static final int CPU = TIME + LEVELS;

  static final int CPU_UNKNOWN = CPU + 1;
  static final int SLICES_CLOSED = CPU_UNKNOWN + 1;
  static final int OUT_OF_ORDER = SLICES_CLOSED + 1;
  static final int UNOBSERVED = OUT_OF_ORDER + 1;

  /** Watched tasks that were found cancelled, by a thread that nobody saw. */
  static final int FOUND_CANCELLED = UNOBSERVED + 1;

  /**
   * Watched tasks that began to run, and those that never will. Their per-task counts follow from
   * these.
   */
  static final int RAN_ONCE = FOUND_CANCELLED + 1;

  static final int NEVER_RAN = RAN_ONCE + 1;
  static final int EVENTS = NEVER_RAN + 1;
  static final int FIGURES = EVENTS + TaskEvent.values().length;
  static final int SIZE = FIGURES + FigureTotals.SIZE;

  /** The thread of counters that are not shared. */
  static final class Owner {
    final String name;
    final long id;
    final SliceStack slices;

    Owner(String name, long id, SliceStack slices) {
      this.name = name;
      this.id = id;
      this.slices = slices;
    }
  }

  /** Tells which profiler these counters are of, without keeping it alive. */
  final long registryId;

  final @Nullable Owner owner;
  private final AtomicLong firstSlices;
  private final @Nullable Slice outermost;
  private long cpuAtStart;

  WorkerCounters(long registryId, @Nullable Owner owner, AtomicLong firstSlices) {
    super(SIZE);
    this.registryId = registryId;
    this.owner = owner;
    this.firstSlices = firstSlices;
    outermost = owner == null ? null : new Slice(this, owner.slices);
  }

  /**
   * Catches up with the snapshot and the period, which it returns. Call it first in every update.
   */
  @Nullable Period catchUp(RecorderState state) {
    saveForSnapshot(state.snapshot());
    Period period = state.period();
    if (period != null && slots[PERIOD] != period.id) {
      cpuAtStart = owner == null ? 0 : period.cpuAtStart(owner.id);
      clearIfStale(slots, period);
    }
    return period;
  }

  /** Clears the slots that hold figures of any other period. */
  static void clearIfStale(long[] slots, Period period) {
    if (slots[PERIOD] != period.id) {
      slots[PERIOD] = period.id;
      slots[WALL] = 0;
      slots[FIRST_SLICE] = slots[OPEN + 1] > 0 ? slots[FIRST_SLICE] : 0;
      Arrays.fill(slots, TIME, SIZE, 0);
    }
  }

  @SuppressWarnings("EnumOrdinal") // The slots are in the enum's order.
  static int slotOf(TaskEvent event) {
    return EVENTS + event.ordinal();
  }

  void count(TaskEvent event) {
    slots[slotOf(event)]++;
  }

  void addFigure(TaskFigure figure, long value) {
    FigureTotals.add(slots, figure, value);
  }

  /** Reads the wall clock. */
  long readWall(Period period) {
    long now = period.now();
    slots[WALL] = now;
    return now;
  }

  /** Reads the clocks for an event that opens or closes a slice; returns the levels' time. */
  long readClocks(@Nullable Period period) {
    if (period == null) {
      return 0;
    }
    long wall = readWall(period);
    Clocks.Cpu cpu = period.cpu;
    if (cpu == null) {
      return wall;
    }
    long used = owner == null ? -1 : cpu.ofCurrentThread();
    if (used < 0) {
      slots[CPU_UNKNOWN] = 1;
    } else {
      slots[CPU] = Math.max(slots[CPU], used - cpuAtStart);
    }
    return slots[CPU];
  }

  /** The wall time that was last read. */
  long wall() {
    return slots[WALL];
  }

  /** Whether the levels' time is this thread's true CPU time. */
  boolean knowsCpu(Period period) {
    return period.cpu != null && slots[CPU_UNKNOWN] == 0;
  }

  /** Room for a watched task that is about to run. The usual one allocates nothing. */
  Slice nextSlice(SliceStack slices) {
    return outermost != null && slices.depth() == 0 ? outermost : new Slice(this, slices);
  }

  /** Opens a slice, and returns its mark. */
  long open(SliceStack slices, long time) {
    if (slices.unclosed != 0) {
      close(slices, slices.unclosed, time);
      slices.unclosed = 0;
    }
    noteFirstSlice();
    long mark = slices.push();
    int level = SliceStack.levelOf(mark);
    if (level < LEVELS) {
      slots[OPEN + level]++;
      slots[TIME + level] -= time;
    }
    return mark;
  }

  /** Closes a slice. Any inside it that are still open end with it, which is out of order. */
  void close(SliceStack slices, long mark, long time) {
    if (slices.holds(mark)) {
      int level = SliceStack.levelOf(mark);
      if (slices.depth() > level) {
        slots[OUT_OF_ORDER]++;
        for (int inner = Math.min(slices.depth(), LEVELS - 1); inner > level; inner--) {
          closeLevel(inner, time);
        }
      }
      if (level < LEVELS) {
        closeLevel(level, time);
      }
      slots[SLICES_CLOSED]++;
      slices.popTo(mark);
    }
  }

  private void closeLevel(int level, long time) {
    slots[OPEN + level]--;
    slots[TIME + level] += time;
  }

  /**
   * Closes a slice that was opened unseen, before the period. What the thread has run meanwhile was
   * inside it, and so moves one level down.
   */
  void closeUnseen(SliceStack slices, long time) {
    noteFirstSlice();
    slots[SLICES_CLOSED]++;
    if (slices.depth() < LEVELS - 1) {
      int level = slices.depth() + 1;
      if (owner != null) {
        System.arraycopy(slots, TIME + level, slots, TIME + level + 1, LEVELS - 1 - level);
        slots[TIME + level] = 0;
      }
      slots[TIME + level] += time;
    }
  }

  private void noteFirstSlice() {
    if (slots[FIRST_SLICE] == 0) {
      slots[FIRST_SLICE] = firstSlices.incrementAndGet();
    }
  }
}
