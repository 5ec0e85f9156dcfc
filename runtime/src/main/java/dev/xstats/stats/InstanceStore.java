package dev.xstats.stats;

import dev.xstats.host.ThreadRecord;
import dev.xstats.host.ThreadRecords;
import dev.xstats.stats.SharedCell.Attempt;
import java.lang.reflect.Array;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The storage of one instance. Its first threads get a cell each, and later ones while the table's
 * {@link CellBudget} lasts; the rest share stripes, as virtual threads do.
 *
 * <p>Closing hands everything to the table's store, which also takes any later event. A thread may
 * have found its cell just before, so the table cannot add that cell to its total yet: it keeps it
 * as an orphan, and reads it like any other, until the thread is known to be in no probe. It is
 * when it has ended, or when it comes here for another cell.
 */
public final class InstanceStore extends Store {
  /** A connection's reader and writer. */
  private static final int SURE_OF_A_CELL = 2;

  private static final int SLOT_COUNT = 256;

  private final Store table;
  private volatile boolean closed;

  /** Written under the lock. */
  private volatile int freeCells = SURE_OF_A_CELL;

  InstanceStore(Store table) {
    super(table.layout(), table.budget);
    this.table = table;
  }

  /** The array in which probes look for their cell; {@code type} is the same at every call. */
  public synchronized Cell[] slots(Class<? extends Cell> type) {
    Cell[] known = slots;
    if (known == null) {
      known = (Cell[]) Array.newInstance(type, SLOT_COUNT);
      slots = known;
    }
    return known;
  }

  /**
   * The cell of the current thread, which did not find it in its slot; null if it must share.
   *
   * @param tableSlots where the table's own probes look, for after the instance is closed
   */
  public @Nullable Cell claim(Cell[] slots, Cell[] tableSlots, Supplier<? extends Cell> factory) {
    if (closed) {
      return table.claim(tableSlots, factory);
    }
    Cell cell = ownCell();
    if (cell == null && (freeCells > 0 || budget.hasRoom() || ThreadCells.isWatched())) {
      // Not afterwards: by then the new cell could be an orphan itself.
      table.retireOwnOrphans();
      ThreadRecord thread = ThreadRecords.current();
      cell = admitUnlessClosed(slots, factory.get(), thread);
    }
    if (cell != null) {
      seat(slots, cell);
      // The closer may have emptied the slot before we filled it.
      if (closed) {
        vacate(cell);
      }
    }
    return cell;
  }

  private synchronized @Nullable Cell admitUnlessClosed(
      Cell[] slots, Cell cell, ThreadRecord thread) {
    if (closed) {
      return null;
    }
    admit(slots, cell, thread);
    if (freeCells > 0) {
      freeCells = freeCells - 1;
    } else {
      budget.charge(cell);
    }
    return cell;
  }

  @Override
  public void countShared(int column, long amount) {
    Attempt attempt = amount < 0 ? Attempt.BORROWED : stripes.recordWithin(budget, column, amount);
    if (attempt == Attempt.BORROWED
        || (attempt == Attempt.TOO_GREAT && !countGreat(column, amount))) {
      table.countShared(column, amount);
    }
  }

  private synchronized boolean countGreat(int column, long amount) {
    if (!closed) {
      addToRetired(column, amount);
    }
    return !closed;
  }

  @Override
  public void recordShared(int column, long value) {
    if (stripes.recordWithin(budget, column, value) != Attempt.RECORDED) {
      table.recordShared(column, value);
    }
  }

  /** Hands everything to the table, whose reader must not be at work; returns the last figures. */
  Tallies close() {
    List<Cell> cells;
    Tallies last;
    Tallies total;
    Windows extremes;
    synchronized (this) {
      closed = true;
      stripes.close();
      last = read(layout().all);
      cells = evacuate();
      total = retired();
      extremes = windows;
    }
    table.adopt(total, extremes, cells);
    return last;
  }
}
