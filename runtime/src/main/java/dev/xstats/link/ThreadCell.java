package dev.xstats.link;

import dev.xstats.stats.Cell;
import dev.xstats.thread.Threads;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One thread's storage for one table. Generated code extends it with a field for each row. */
@SuppressWarnings("exports") // The superclass holds the protocol, which is free to change.
public abstract class ThreadCell extends Cell {
  /** The length of the array in which probes look for their cell; any power of two works. */
  protected static final int SLOT_COUNT = 1024;

  /** Makes an empty cell. */
  protected ThreadCell() {}

  /**
   * The cell of the current thread, or null if it is virtual. Call it only past an open gate.
   *
   * @param slots the same array at every call for a table
   */
  // The store returns only what this factory made.
  @SuppressWarnings("unchecked")
  protected static <C extends ThreadCell> @Nullable C find(
      Table table, C[] slots, Supplier<C> factory) {
    Thread thread = Thread.currentThread();
    C cell = slots[(int) Threads.idHint(thread) & (slots.length - 1)];
    if (cell != null && cell.isOwnedBy(thread)) {
      return cell;
    }
    return Threads.isVirtual(thread) ? null : (C) table.store().claim(slots, factory);
  }

  /** Adds one event to a row of this cell. Only the cell's owner may call it. */
  public final void record(ValueCell row, long value) {
    add(row, value);
  }

  /** The field of the counter that was declared at position {@code row}. */
  @Override
  protected long counter(int row) {
    throw new IllegalArgumentException("Row " + row + " is not a stored counter");
  }

  /** The field of the value or time row that was declared at position {@code row}. */
  @Override
  protected ValueCell value(int row) {
    throw new IllegalArgumentException("Row " + row + " is not a stored value");
  }
}
