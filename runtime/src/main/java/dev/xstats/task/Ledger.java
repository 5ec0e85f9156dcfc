package dev.xstats.task;

import static dev.xstats.model.WorkerReading.LEVELS;

import dev.xstats.host.Threads;
import dev.xstats.model.TaskEvent;
import dev.xstats.model.TaskFigure;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The events and times of one platform thread, or of whichever virtual thread holds it.
 *
 * <p>Opening a slice takes the time away from its level, and closing it adds the time; the reader
 * adds its own time for each slice that is open. So ledgers can be added up, a virtual thread may
 * close in one ledger what it opened in another, and a slice that was opened before the period
 * counts from its start, which is 0.
 */
final class Ledger extends Sheet {
  private static final int PERIOD = 0;

  /** Orders the columns: drawn at the thread's first slice. */
  static final int TICKET = 1;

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

  /** Watched tasks that began to run, and those that never will. Their counts need no fold. */
  static final int RAN_ONCE = FOUND_CANCELLED + 1;

  static final int NEVER_RAN = RAN_ONCE + 1;
  static final int EVENTS = NEVER_RAN + 1;
  static final int FOLDS = EVENTS + TaskEvent.values().length;
  static final int SIZE = FOLDS + Folds.SIZE;

  /** The thread of a ledger that is not shared. */
  static final class Owner extends WeakReference<Thread> {
    final String name;
    final long id;
    final Nest nest = new Nest();

    Owner(Thread thread) {
      super(thread);
      name = thread.getName();
      id = Threads.idHint(thread);
    }
  }

  final @Nullable Owner owner;
  private final AtomicLong tickets;
  private final @Nullable Slice outermost;
  private long cpuAtStart;

  Ledger(@Nullable Owner owner, AtomicLong tickets) {
    super(SIZE);
    this.owner = owner;
    this.tickets = tickets;
    outermost = owner == null ? null : new Slice(this, owner.nest);
  }

  /** Comes first in every update, and returns the period if there is one. */
  @Nullable Period reach(Phase phase) {
    respect(phase.cut());
    Period period = phase.period();
    if (period != null && slots[PERIOD] != period.id) {
      renew(slots, period);
      cpuAtStart = owner == null ? 0 : period.cpuAtStart(owner.id);
    }
    return period;
  }

  /** Drops what a ledger's slots hold of any other period. */
  static void renew(long[] slots, Period period) {
    if (slots[PERIOD] != period.id) {
      slots[PERIOD] = period.id;
      slots[WALL] = 0;
      slots[TICKET] = slots[OPEN + 1] > 0 ? slots[TICKET] : 0;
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

  void fold(TaskFigure figure, long value) {
    Folds.add(slots, figure, value);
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
  Slice nextSlice(Nest nest) {
    return outermost != null && nest.depth() == 0 ? outermost : new Slice(this, nest);
  }

  /** Opens a slice, and returns its mark. */
  long open(Nest nest, long time) {
    drawTicket();
    long mark = nest.push();
    int level = Nest.levelOf(mark);
    if (level < LEVELS) {
      slots[OPEN + level]++;
      slots[TIME + level] -= time;
    }
    return mark;
  }

  /** Closes a slice. Any inside it that are still open end with it, which is out of order. */
  void close(Nest nest, long mark, long time) {
    if (nest.holds(mark)) {
      int level = Nest.levelOf(mark);
      if (nest.depth() > level) {
        slots[OUT_OF_ORDER]++;
        for (int inner = Math.min(nest.depth(), LEVELS - 1); inner > level; inner--) {
          closeLevel(inner, time);
        }
      }
      if (level < LEVELS) {
        closeLevel(level, time);
      }
      slots[SLICES_CLOSED]++;
      nest.popTo(mark);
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
  void closeUnseen(Nest nest, long time) {
    drawTicket();
    slots[SLICES_CLOSED]++;
    if (nest.depth() < LEVELS - 1) {
      int level = nest.depth() + 1;
      if (owner != null) {
        System.arraycopy(slots, TIME + level, slots, TIME + level + 1, LEVELS - 1 - level);
        slots[TIME + level] = 0;
      }
      slots[TIME + level] += time;
    }
  }

  private void drawTicket() {
    if (slots[TICKET] == 0) {
      slots[TICKET] = tickets.incrementAndGet();
    }
  }
}
