package dev.xstats.stats;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.xstats.host.ThreadRecord;
import dev.xstats.host.ThreadRecords;
import dev.xstats.host.Threads;
import dev.xstats.stats.SharedCell.Attempt;
import java.lang.invoke.VarHandle;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The storage of an instance with no name. Its probes record each event twice: in the table, and
 * here. So nothing refers to this store but its instance, and the two are ordinary garbage.
 *
 * <p>A platform thread has the cell in the slot of its id, and takes over that of a thread that has
 * ended. A thread whose slot is taken, and a virtual one, borrows a {@link SharedCell}.
 *
 * <p>A reset cannot reach this store, so a cell notes how many resets came before it. A writer that
 * finds its cell out of date adds it to the earlier periods, and makes a new one.
 */
public final class UnnamedStore {
  private static final @Nullable Cell[] NO_CELLS = {null};

  private final Store table;

  /** Changed under the lock. A probe takes only a cell that names its own thread. */
  private @Nullable Cell[] owned = NO_CELLS;

  /** By stripe. Changed under the lock. */
  private volatile @Nullable Cell[] shared = NO_CELLS;

  /** The figures of the cells that were out of date. */
  @GuardedBy("this")
  private @Nullable Tallies earlier;

  /** Makes an empty store for an instance of a table. */
  public UnnamedStore(Store table) {
    this.table = table;
  }

  /** Whether a cell is a thread's own, and up to date. */
  public static boolean isWritable(Cell cell, Thread thread) {
    ThreadRecord writer = cell.thread;
    Store table = cell.store;
    return writer != null && writer.isOf(thread) && table != null && cell.resets == table.resets;
  }

  /** The cells of platform threads, by id. A thread that is not among them calls {@link #find}. */
  public @Nullable Cell[] cells() {
    return owned;
  }

  /** The current thread's cell, which is made if need be, or null if it must share. */
  public @Nullable Cell find(Supplier<? extends Cell> factory) {
    if (Threads.isVirtual(Thread.currentThread())) {
      return null;
    }
    try {
      ThreadRecord thread = ThreadRecords.current();
      @Nullable Cell[] cells = owned;
      Cell occupant = cells[slotOf(thread) & (cells.length - 1)];
      boolean mustShare =
          occupant != null && occupant.slot == slotOf(thread) && isOfOther(occupant, thread);
      return mustShare ? null : claim(thread, factory);
    } catch (OutOfMemoryError | LinkageError noCell) {
      return null;
    }
  }

  private static int slotOf(ThreadRecord thread) {
    return (int) thread.id & (Stripes.COUNT - 1);
  }

  private static boolean isOfOther(Cell cell, ThreadRecord thread) {
    return cell.thread != thread && !cell.hasOwnerEnded();
  }

  private synchronized @Nullable Cell claim(ThreadRecord thread, Supplier<? extends Cell> factory) {
    int slot = slotOf(thread);
    owned = owned == NO_CELLS ? new Cell[1] : owned;
    Cell cell = owned[slot & (owned.length - 1)];
    if (cell != null && isOfOther(cell, thread)) {
      if (cell.slot == slot) {
        return null;
      }
      spread(2 * Integer.lowestOneBit(cell.slot ^ slot));
      cell = null;
    }
    if (cell == null || cell.resets != table.resets) {
      cell = factory.get();
      cell.allocate(table.layout(), table.layout().spec.rows().size());
      cell.store = table;
      cell.thread = thread;
      cell.slot = slot;
      replace(owned, slot & (owned.length - 1), cell);
    } else {
      cell.thread = thread;
      cell.slot = slot;
    }
    return cell;
  }

  @GuardedBy("this")
  private void spread(int length) {
    @Nullable Cell[] wider = new Cell[length];
    for (Cell cell : owned) {
      if (cell != null) {
        wider[cell.slot & (length - 1)] = cell;
      }
    }
    owned = wider;
  }

  /** Puts a new cell in the place of one that nobody writes to any more, or of none. */
  @GuardedBy("this")
  private void replace(@Nullable Cell[] cells, int index, Cell cell) {
    Cell old = cells[index];
    Tallies total = earlier;
    if (old != null) {
      Selection all = table.layout().all;
      total = total == null ? new Tallies(all) : total.copy(all);
      old.read(total, new Tallies(all));
    }
    cell.resets = table.resets;
    VarHandle.releaseFence();
    // No call lies between these stores, so a probe that runs out of stack here doubles nothing.
    earlier = total;
    cells[index] = cell;
  }

  /** Records a value, or a counter's amount, of a thread that has no cell or one too full. */
  public void recordShared(int column, long value) {
    int first = Stripes.ownStripe();
    for (int tries = 0; ; tries++) {
      SharedCell cell = sharedCell((first + tries) & (Stripes.COUNT - 1));
      Attempt attempt = cell == null ? Attempt.BORROWED : cell.tryAdd(column, value);
      // With no room in any stripe, the count already shows the limit.
      if (attempt == Attempt.RECORDED || (attempt == Attempt.TOO_GREAT && tries >= Stripes.COUNT)) {
        return;
      }
    }
  }

  /** A stripe's cell; null if it is out of date and still borrowed. */
  private @Nullable SharedCell sharedCell(int stripe) {
    @Nullable Cell[] cells = shared;
    Cell cell = cells[stripe & (cells.length - 1)];
    VarHandle.acquireFence();
    return (SharedCell) (cell != null && cell.resets == table.resets ? cell : renewShared(stripe));
  }

  private synchronized @Nullable Cell renewShared(int stripe) {
    if (shared == NO_CELLS) {
      shared = new Cell[Stripes.COUNT];
    }
    Cell old = shared[stripe];
    if (old == null || old.resets != table.resets) {
      if (old != null && !old.hasWriterLeft()) {
        return null;
      }
      replace(shared, stripe, new SharedCell(table.layout()));
    }
    return shared[stripe];
  }

  /** The figures of some columns since the last reset, or else since the start. */
  synchronized Tallies read(Selection columns, boolean sinceStart) {
    Tallies total = sinceStart && earlier != null ? earlier.copy(columns) : new Tallies(columns);
    Tallies scratch = new Tallies(columns);
    for (@Nullable Cell[] cells : new Cell[][] {owned, shared}) {
      for (Cell cell : cells) {
        if (cell != null && (sinceStart || cell.resets == table.resets)) {
          cell.read(total, scratch);
        }
      }
    }
    return total;
  }

  /** The events of a row since the start. It allocates nothing. */
  public synchronized long count(int row) {
    int from = table.layout().column(row, 0);
    int to = table.layout().endOfCounts(row);
    long count = earlier == null ? 0 : earlier.count(table.layout(), from, to);
    return Tallies.plus(count, Tallies.plus(count(owned, from, to), count(shared, from, to)));
  }

  private static long count(@Nullable Cell[] cells, int from, int to) {
    long count = 0;
    for (Cell cell : cells) {
      count = cell == null ? count : Tallies.plus(count, cell.count(from, to));
    }
    return count;
  }
}
