package dev.xstats.link;

import dev.xstats.StatRow;
import dev.xstats.host.Threads;
import dev.xstats.stats.Cell;
import dev.xstats.stats.ThreadCells;
import dev.xstats.stats.UnnamedStore;
import java.util.Objects;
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
   * The cell of the current thread, or null if it is virtual or none could be made. Call it only
   * past an open gate.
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
    return shares(thread) ? null : (C) claim(table, slots, factory);
  }

  /**
   * Level 2: the current thread's cell in an instance, or null if it has to share one.
   *
   * @param slots the instance's
   * @param tableSlots the table's
   */
  @SuppressWarnings("unchecked") // The store returns only what this factory made.
  protected static <C extends ThreadCell> @Nullable C find(
      Target instance, C[] slots, C[] tableSlots, Supplier<C> factory) {
    Thread thread = Thread.currentThread();
    C cell = slots[(int) Threads.idHint(thread) & (slots.length - 1)];
    if (cell != null && cell.isOwnedBy(thread)) {
      return cell;
    }
    return shares(thread) ? null : (C) claim(instance, slots, tableSlots, factory);
  }

  /** Level 3: the current thread's cell in an instance with no name, or null if it must share. */
  @SuppressWarnings("unchecked") // The store returns only what this factory made.
  protected static <C extends ThreadCell> @Nullable C find(Target unnamed, Supplier<C> factory) {
    return (C) Objects.requireNonNull(unnamed.unnamed).find(factory);
  }

  /** Level 3: whether the current thread may write to a cell of an instance with no name. */
  protected static boolean isMine(@Nullable ThreadCell cell) {
    return cell != null && UnnamedStore.isWritable(cell, Thread.currentThread());
  }

  /** Level 3: the cells of an instance with no name, for {@link #mineIn}. */
  protected static @Nullable Object[] cellsOf(Target unnamed) {
    return Objects.requireNonNull(unnamed.unnamed).cells();
  }

  /** Level 3: the cell among these that the current thread may write to, if any. */
  protected static @Nullable Object mineIn(@Nullable Object @Nullable [] cells) {
    if (cells == null) {
      return null;
    }
    Object cell = cells[(int) Threads.idHint(Thread.currentThread()) & (cells.length - 1)];
    return isMine((ThreadCell) cell) ? cell : null;
  }

  /** With no memory for a cell, the probe tries the shared storage, which counts a loss. */
  private static @Nullable Cell claim(Table table, Cell[] slots, Supplier<? extends Cell> factory) {
    try {
      return table.store().claim(slots, factory);
    } catch (OutOfMemoryError | LinkageError noCell) {
      return null;
    }
  }

  private static @Nullable Cell claim(
      Target instance, Cell[] slots, Cell[] tableSlots, Supplier<? extends Cell> factory) {
    try {
      return instance.instanceStore().claim(slots, tableSlots, factory);
    } catch (OutOfMemoryError | LinkageError noCell) {
      return null;
    }
  }

  private static boolean shares(Thread thread) {
    return Threads.isVirtual(thread) && !ThreadCells.isWatched();
  }

  /** Adds one event to a row of this cell. Only the cell's owner may call it, or those below. */
  public final void record(ValueCell row, long value) {
    add(row, value);
  }

  /** Level 2: adds one event to a row of this cell that has percentiles. */
  public final void record(BucketCell row, long value) {
    addToBuckets(row, value);
  }

  /** Level 2: adds one event to a labelled or sampled row, which has no field. */
  public final void record(StatRow row, @Nullable Enum<?> by, long value) {
    DeclaredRow declared = (DeclaredRow) row;
    addAt(declared.element(by), declared.percentiles(), value);
  }

  /** Level 2: counts one event of a labelled counter. */
  public final void count(StatRow row, @Nullable Enum<?> by) {
    increment(((DeclaredRow) row).element(by));
  }

  /** Level 2: adds to a labelled counter, unless the amount does not fit. */
  public final boolean tryCount(StatRow row, @Nullable Enum<?> by, long amount) {
    return tryIncrement(((DeclaredRow) row).element(by), amount);
  }

  /** Level 2: counts a call of a sampled timer that was not timed. */
  public final void skip(StatRow row, @Nullable Enum<?> by) {
    increment(((DeclaredRow) row).untimedElement(by));
  }

  /** Level 2: notes the duration of a call that chance picked, which is also to be recorded. */
  public final void draw(StatRow row, @Nullable Enum<?> by, long nanos) {
    addAt(((DeclaredRow) row).drawnElement(by), false, Math.max(nanos, 0));
  }

  @Override
  protected long counter(int row) {
    return super.counter(row);
  }

  @Override
  protected ValueCell value(int row) {
    return (ValueCell) super.value(row);
  }

  /** Level 2: the field of the row with percentiles at a position. */
  @Override
  protected BucketCell buckets(int row) {
    return (BucketCell) super.buckets(row);
  }
}
