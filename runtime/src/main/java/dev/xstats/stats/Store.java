package dev.xstats.stats;

import dev.xstats.host.Warnings;
import dev.xstats.model.Amount;
import dev.xstats.model.TableSpec;
import dev.xstats.thread.Handles;
import dev.xstats.thread.ThreadMap;
import dev.xstats.thread.Threads;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * All the storage of one table: the cells of live threads, the stripes of virtual ones, and the
 * total of those that have ended. {@link Cell} explains the protocol.
 */
public final class Store {
  /** New threads between sweeps for dead ones, unless more than this are alive. */
  private static final int LEAST_SWEEP_INTERVAL = 16;

  private static final VarHandle SLOT = MethodHandles.arrayElementVarHandle(Cell[].class);

  static {
    Handles.initialize(
        MethodHandles.lookup(), Threads.class, Cell.class, SharedCell.class, Amount.class);
  }

  private final TableSpec spec;
  private final Selection allRows;
  private final Stripes stripes;
  private final ThreadMap<Cell> cells = new ThreadMap<>(256);
  private final AtomicInteger arrivalsUntilSweep = new AtomicInteger(LEAST_SWEEP_INTERVAL);
  private final AtomicBoolean warnedOfNegative = new AtomicBoolean();

  /** The generated class's array, once a thread has brought it. */
  private volatile Cell @Nullable [] slots;

  /** Lets a new thread leave the sweep to a reader, rather than wait for it. */
  private volatile boolean reading;

  /** The figures of dead threads, and amounts too great for a cell. Guarded by this. */
  private Tallies retired;

  Store(TableSpec spec) {
    this.spec = spec;
    allRows = Selection.of(spec.rows(), 0, spec.rows().size());
    stripes = new Stripes(allRows);
    retired = new Tallies(allRows);
  }

  /** Whether a counter's word can take {@code amount} with no sign or overflow to deal with. */
  public static boolean fits(long word, long amount) {
    return (word | amount | (word + amount)) >= 0;
  }

  /** The cell of the current platform thread, which did not find it in its slot. */
  public Cell claim(Cell[] slots, Supplier<? extends Cell> factory) {
    Cell cell = cells.get(Thread.currentThread());
    if (cell == null) {
      cell = admit(slots, factory.get());
    }
    cell.answerAnyRequest();
    if (slots[cell.slot] == null) {
      SLOT.compareAndSet(slots, cell.slot, (Cell) null, cell);
      // A reader that posted just now may have emptied the slot before we filled it.
      if (cell.hasRequest()) {
        vacate(cell);
      }
    }
    return cell;
  }

  private void vacate(Cell cell) {
    Cell[] known = slots;
    if (known != null) {
      SLOT.compareAndSet(known, cell.slot, cell, (Cell) null);
    }
  }

  private Cell admit(Cell[] slots, Cell cell) {
    this.slots = slots;
    cell.own(slots.length);
    cells.add(cell);
    Cell occupant = slots[cell.slot];
    if (occupant != null && occupant.hasOwnerEnded()) {
      vacate(occupant);
    }
    if (arrivalsUntilSweep.decrementAndGet() <= 0 && !reading) {
      sweep();
    }
    return cell;
  }

  /** Counts events of a virtual thread, or an amount that a cell cannot take. */
  public void countShared(int row, long amount) {
    if (amount < 0) {
      warnOfNegative(row, amount);
    } else if (!stripes.tryAdd(row, amount)) {
      synchronized (this) {
        retired.addCount(row, amount);
      }
    }
  }

  /** The words that {@link Stripes#increment} counts in. */
  public long[] stripedCounts() {
    return stripes.words();
  }

  private void warnOfNegative(int row, long amount) {
    if (!warnedOfNegative.get() && warnedOfNegative.compareAndSet(false, true)) {
      String name = spec.name() + "." + spec.rows().get(row).name();
      Warnings.warn(
          name
              + " was given the amount "
              + amount
              + "; counters ignore negative amounts, and @IntVal takes them");
    }
  }

  /** Records a value of a virtual thread. */
  public void recordShared(int row, long value) {
    stripes.record(row, value);
  }

  /** Counts and sums since the start, and extremes since the last reset, of some rows. */
  synchronized Tallies read(int from, int to) {
    Selection rows = to - from == allRows.to ? allRows : Selection.of(spec.rows(), from, to);
    Tallies scratch = new Tallies(rows);
    return gather(rows, (cell, total) -> cell.read(total, scratch));
  }

  /** Reads every row, and starts a new period for the extremes. */
  synchronized Tallies readAndReset() {
    Tallies total = gather(allRows, (cell, into) -> cell.readAndReset(into, () -> vacate(cell)));
    retired.clearExtremes();
    return total;
  }

  private Tallies gather(Selection rows, BiConsumer<Cell, Tallies> reader) {
    reading = true;
    try {
      List<Cell> live = sweep();
      live.addAll(stripes.cells());
      Tallies total = retired.copy(rows);
      for (Cell cell : live) {
        reader.accept(cell, total);
      }
      stripes.readCounters(total);
      return total;
    } finally {
      reading = false;
    }
  }

  /** Takes over the figures of dead threads, and returns the cells of the others. */
  private synchronized List<Cell> sweep() {
    List<Cell> live = new ArrayList<>();
    List<Cell> dead = new ArrayList<>();
    for (Cell cell : cells.values()) {
      (cell.hasOwnerEnded() ? dead : live).add(cell);
    }
    if (!dead.isEmpty()) {
      retire(dead.toArray(new Cell[0]));
    }
    arrivalsUntilSweep.set(Math.max(LEAST_SWEEP_INTERVAL, live.size()));
    return live;
  }

  private void retire(Cell[] dead) {
    Tallies total = retired.copy(allRows);
    Tallies scratch = new Tallies(allRows);
    for (Cell cell : dead) {
      if (!cell.retired) {
        cell.read(total, scratch);
      }
    }
    // No call lies between these stores, so a probe that runs out of stack here doubles nothing.
    retired = total;
    for (Cell cell : dead) {
      cell.retired = true;
    }
    for (Cell cell : dead) {
      vacate(cell);
    }
    cells.removeIf(cell -> cell.retired);
  }

  /** How many platform threads have a cell. */
  int cellCount() {
    return cells.values().size();
  }
}
