package dev.xstats.link;

import dev.xstats.stats.Cell;

/** One thread's storage for one table. Generated code extends it with a field for each row. */
@SuppressWarnings("exports") // The superclass holds the protocol, which is free to change.
public abstract class ThreadCell extends Cell {
  /** The length of the array in which probes look for their cell; any power of two works. */
  protected static final int SLOT_COUNT = 1024;

  /** Makes an empty cell. */
  protected ThreadCell() {}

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
