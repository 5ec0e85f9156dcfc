package dev.xstats.task;

import static dev.xstats.model.WorkerReading.LEVELS;

import dev.xstats.model.TaskEvent;
import dev.xstats.model.WorkerReading;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** The reader's copy of a ledger, or the sum of several. */
final class Column {
  static final Comparator<Column> BY_FIRST_SLICE =
      Comparator.comparingLong(column -> column.slots[Ledger.TICKET]);

  final long[] slots;
  private final String thread;

  /** An empty column. */
  Column(String thread) {
    this(thread, new long[Ledger.SIZE]);
  }

  private Column(String thread, long[] slots) {
    this.thread = thread;
    this.slots = slots;
  }

  /** Takes over a copy of a ledger's slots. */
  static Column of(Ledger ledger, long[] slots, Period period) {
    Ledger.renew(slots, period);
    Ledger.Owner owner = ledger.owner;
    Clocks.Cpu cpu = period.cpu;
    if (cpu != null && owner == null) {
      slots[Ledger.CPU_UNKNOWN] = 1;
    } else if (cpu != null && owner != null) {
      // A thread that has ended has no clock, and keeps its last reading.
      slots[Ledger.CPU] =
          Math.max(slots[Ledger.CPU], cpu.of(owner.id) - period.cpuAtStart(owner.id));
      for (int level = 1; level < LEVELS; level++) {
        slots[Ledger.TIME + level] += slots[Ledger.OPEN + level] * slots[Ledger.CPU];
      }
    }
    return new Column(owner == null ? "" : owner.name, slots);
  }

  boolean ranTasks() {
    return slots[Ledger.SLICES_CLOSED] > 0 || slots[Ledger.OPEN + 1] > 0;
  }

  void add(Column other) {
    long ticket = other.slots[Ledger.TICKET];
    if (ticket != 0 && (slots[Ledger.TICKET] == 0 || ticket < slots[Ledger.TICKET])) {
      slots[Ledger.TICKET] = ticket;
    }
    slots[Ledger.WALL] = Math.max(slots[Ledger.WALL], other.slots[Ledger.WALL]);
    for (int i = Ledger.OPEN; i < Ledger.FOLDS; i++) {
      slots[i] += other.slots[i];
    }
    Folds.addAll(slots, other.slots);
  }

  WorkerReading asWorker(Period period, long now) {
    boolean usesCpu = period.cpu != null;
    List<Long> levels = new ArrayList<>();
    if (!usesCpu || slots[Ledger.CPU_UNKNOWN] == 0) {
      levels.add(usesCpu ? slots[Ledger.CPU] : now);
      for (int level = 1; level < LEVELS; level++) {
        long stillOpen = usesCpu ? 0 : slots[Ledger.OPEN + level] * now;
        levels.add(Math.max(0, slots[Ledger.TIME + level] + stillOpen));
      }
    }
    return new WorkerReading(thread, events(), List.copyOf(levels));
  }

  /** The column of all other threads, which also gets the cancellations that nobody saw. */
  WorkerReading asExternal(long foundCancelled) {
    slots[Ledger.slotOf(TaskEvent.CANCEL)] += foundCancelled;
    slots[Ledger.slotOf(TaskEvent.FREE)] += foundCancelled;
    return new WorkerReading(thread, events(), List.of());
  }

  private List<Long> events() {
    return Arrays.stream(slots, Ledger.EVENTS, Ledger.FOLDS).boxed().toList();
  }
}
