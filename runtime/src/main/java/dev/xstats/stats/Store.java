package dev.xstats.stats;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.xstats.host.Handles;
import dev.xstats.host.Headroom;
import dev.xstats.host.ThreadRecord;
import dev.xstats.host.ThreadRecords;
import dev.xstats.host.Threads;
import dev.xstats.host.Warnings;
import dev.xstats.model.Amount;
import dev.xstats.model.Buckets;
import dev.xstats.model.Histogram;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The storage of one table: the cells of live threads, the stripes of virtual ones, and the total
 * of those that have ended. It also takes over what closed instances leave. {@link Cell} explains
 * the protocol.
 */
public sealed class Store permits InstanceStore {
  private static final int LEAST_ORPHAN_LIMIT = 16;

  private static final Cell[] NO_CELLS = {};
  private static final VarHandle SLOT = MethodHandles.arrayElementVarHandle(Cell[].class);

  static {
    Handles.initialize(
        MethodHandles.lookup(),
        Threads.class,
        ThreadRecords.class,
        Cell.class,
        SharedCell.class,
        SharedCell.Attempt.class,
        BucketState.class,
        ThreadCells.class,
        UnnamedStore.class,
        Amount.class,
        Buckets.class,
        Histogram.class);
  }

  /** Set once XStats has shut down, when nothing may come to release a thread that ends. */
  private static volatile boolean mustNotHoldThreads;

  final Stripes stripes;
  final CellBudget budget;

  @GuardedBy("this")
  final Windows windows;

  private final Layout layout;
  private final Map<ThreadRecord, Cell> cells = new ConcurrentHashMap<>(2);
  private final OrphanCells orphans = new OrphanCells();

  private final AtomicBoolean warnedOfNegative = new AtomicBoolean();

  /** The generated class's array, once a thread has brought it. */
  volatile Cell @Nullable [] slots;

  /** Lets another thread leave a dead thread's cell to the reader, rather than wait for it. */
  private volatile boolean reading;

  /** Changed under the lock. A probe of an unnamed instance reads it without. */
  int resets;

  /** The cells and orphans, for {@link #count}, unless {@link #haveCellsChanged}. */
  @GuardedBy("this")
  private Cell[] listed = NO_CELLS;

  private volatile boolean haveCellsChanged;

  /** The figures of dead threads, and amounts too great for a cell. */
  @GuardedBy("this")
  private Tallies retired;

  /** How many orphans call for a look at which of them can be retired. */
  @GuardedBy("this")
  private int orphanLimit = LEAST_ORPHAN_LIMIT;

  Store(Layout layout, CellBudget budget) {
    this.layout = layout;
    this.budget = budget;
    stripes = new Stripes(layout);
    retired = new Tallies(layout.all);
    windows = new Windows(layout.all);
  }

  /** The columns of the table's rows. */
  public final Layout layout() {
    return layout;
  }

  /** Whether a counter's word can take {@code amount} with no sign or overflow to deal with. */
  public static boolean fits(long word, long amount) {
    return (word | amount | (word + amount)) >= 0;
  }

  /** The cell of the current thread, which did not find it in its slot. */
  public final Cell claim(Cell[] slots, Supplier<? extends Cell> factory) {
    Cell cell = ownCell();
    if (cell == null) {
      cell = factory.get();
      admit(slots, cell, ThreadRecords.current());
    }
    seat(slots, cell);
    return cell;
  }

  final @Nullable Cell ownCell() {
    ThreadRecord thread = ThreadRecords.currentIfAny();
    return thread == null ? null : cells.get(thread);
  }

  final void collectOwnCell(ThreadCells into) {
    Cell cell = ownCell();
    if (cell != null) {
      into.add(cell);
    }
  }

  /** Puts the current thread's cell in its slot, if that is free. */
  final void seat(Cell[] slots, Cell cell) {
    cell.answerAnyRequest();
    if (slots[cell.slot] == null) {
      SLOT.compareAndSet(slots, cell.slot, (Cell) null, cell);
      // A reader that posted just now may have emptied the slot before we filled it.
      if (cell.hasRequest()) {
        vacate(cell);
      }
    }
  }

  final void vacate(Cell cell) {
    Cell[] known = slots;
    if (known != null) {
      SLOT.compareAndSet(known, cell.slot, cell, (Cell) null);
    }
  }

  /** If a step fails, it leaves at most an empty cell. */
  final void admit(Cell[] slots, Cell cell, ThreadRecord thread) {
    this.slots = slots;
    cell.allocate(layout, layout.spec.rows().size());
    cell.own(thread, this, slots.length);
    ThreadCells.noteNew(cell);
    thread.attach(cell);
    try {
      cells.put(thread, cell);
    } finally {
      haveCellsChanged = true;
    }
    if (mustNotHoldThreads) {
      cell.forgetOwner();
    }
    Cell occupant = slots[cell.slot];
    if (occupant != null && occupant.hasOwnerEnded()) {
      vacate(occupant);
    }
  }

  /** From now on no cell keeps its thread, and with it a class loader, from being collected. */
  static void holdNoThreads() {
    mustNotHoldThreads = true;
  }

  /** Does {@link #holdNoThreads} for the cells that exist. */
  final synchronized void forgetOwners() {
    retireEnded().forEach(Cell::forgetOwner);
  }

  /** Counts events of a virtual thread, or an amount that a cell cannot take. */
  public void countShared(int row, long amount) {
    if (amount < 0) {
      warnOfNegative(row, amount);
    } else if (!stripes.tryAdd(row, amount)) {
      addToRetired(row, amount);
    }
  }

  final synchronized void addToRetired(int row, long amount) {
    retired.addCount(row, amount);
  }

  /** The words that {@link Stripes#increment} counts in. */
  public long[] stripedCounts() {
    return stripes.words();
  }

  private void warnOfNegative(int row, long amount) {
    if (!warnedOfNegative.get() && warnedOfNegative.compareAndSet(false, true)) {
      Warnings.warn(
          layout.nameOf(row)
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
  synchronized Tallies read(Selection rows) {
    return windows.sinceReset(readCells(rows));
  }

  /** Widens the result of {@link #read} to the extremes since the start. */
  synchronized Tallies sinceStart(Tallies sinceReset) {
    return windows.sinceStart(sinceReset);
  }

  /** Reads every row, and starts new extremes for a capture. */
  synchronized Tallies readForNewCapture() {
    return windows.keep(readAndRestartExtremes());
  }

  /** Reads every row, and starts a new period for the extremes. */
  synchronized Tallies readAndReset() {
    resets++;
    return windows.reset(readAndRestartExtremes());
  }

  /**
   * Reads every row, with the extremes of the current window and the one before it.
   *
   * @param startsWindow whether this reading ends the current window
   */
  synchronized Tallies readRecent(boolean startsWindow) {
    return startsWindow
        ? windows.startWindow(readAndRestartExtremes())
        : windows.recent(readCells(layout.all));
  }

  /** The events in some columns since the start. It allocates only if the cells have changed. */
  synchronized long count(int from, int to) {
    reading = true;
    try {
      if (haveCellsChanged) {
        listCells();
      }
      long count = Tallies.plus(retired.count(layout, from, to), stripes.count(from, to));
      for (Cell cell : listed) {
        count = Tallies.plus(count, cell.retired ? 0 : cell.count(from, to));
      }
      return count;
    } finally {
      reading = false;
    }
  }

  @GuardedBy("this")
  private void listCells() {
    haveCellsChanged = false;
    try {
      List<Cell> all = orphans.all();
      all.addAll(cells.values());
      listed = all.toArray(NO_CELLS);
    } catch (Error e) {
      haveCellsChanged = true;
      throw e;
    }
  }

  /** Counts and sums since the start, with the extremes since they were last restarted. */
  synchronized Tallies readCells(Selection rows) {
    Tallies scratch = new Tallies(rows);
    return gather(rows, (cell, total) -> cell.read(total, scratch));
  }

  @GuardedBy("this")
  private Tallies readAndRestartExtremes() {
    Tallies total = gather(layout.all, this::readAndRestartExtremes);
    retired.clearExtremes();
    CaptureState.keepForAllThreads(layout, total);
    return total;
  }

  private void readAndRestartExtremes(Cell cell, Tallies total) {
    List<CaptureState> captures = CaptureState.ofWriter(cell);
    Tallies own = captures.isEmpty() ? total : new Tallies(layout.all);
    cell.readAndReset(own, () -> vacate(cell));
    if (!captures.isEmpty()) {
      total.addAll(own);
      captures.forEach(capture -> capture.of(layout).taken.include(own));
    }
  }

  @GuardedBy("this")
  private Tallies gather(Selection rows, BiConsumer<Cell, Tallies> reader) {
    reading = true;
    try {
      List<Cell> live = retireEnded();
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
  @GuardedBy("this")
  private List<Cell> retireEnded() {
    List<Cell> live = new ArrayList<>();
    List<Cell> dead = new ArrayList<>();
    for (Cell cell : cells.values()) {
      (cell.retired || cell.hasOwnerEnded() ? dead : live).add(cell);
    }

    for (Cell cell : orphans.all()) {
      (cell.retired || cell.hasWriterLeft() ? dead : live).add(cell);
    }
    if (!dead.isEmpty()) {
      retire(dead.toArray(new Cell[0]));
      cells.values().removeIf(cell -> cell.retired);
      orphans.removeRetired();
    }
    orphanLimit = Math.max(LEAST_ORPHAN_LIMIT, 2 * live.size());
    return live;
  }

  /** Takes over the figures of a thread that has ended; false if that would mean waiting. */
  final boolean tryRetire(Cell cell) {
    if (reading) {
      return false;
    }
    synchronized (this) {
      // If not, it has been retired, or has become an orphan of the table's store.
      if (cell.thread != null && cells.get(cell.thread) == cell) {
        retire(new Cell[] {cell});
        cells.remove(cell.thread);
      }
    }
    return true;
  }

  @GuardedBy("this")
  private void retire(Cell[] dead) {
    Tallies total = retired.copy(layout.all);
    Tallies scratch = new Tallies(layout.all);
    for (Cell cell : dead) {
      if (!cell.retired) {
        cell.read(total, scratch);
      }
    }
    // No call lies between these stores, so a probe that runs out of stack here doubles nothing.
    retired = total;
    listed = NO_CELLS;
    haveCellsChanged = true;
    for (Cell cell : dead) {
      cell.retired = true;
    }
    for (Cell cell : dead) {
      vacate(cell);
      budget.refund(cell);
    }
  }

  /** Empties the slots, and gives up every cell whose figures are not in {@link #retired()}. */
  final synchronized List<Cell> evacuate() {
    List<Cell> live = retireEnded();
    live.forEach(this::vacate);
    cells.clear();
    listed = NO_CELLS;
    live.addAll(stripes.cells());
    return live;
  }

  final synchronized Tallies retired() {
    return retired;
  }

  /** Takes over the total, the extremes and the cells of an instance that is closed. */
  final synchronized void adopt(Tallies total, Windows extremes, List<Cell> left) {
    windows.adopt(extremes);
    retired.addAll(total);
    haveCellsChanged = true;
    left.forEach(orphans::add);
    if (orphans.size() > orphanLimit) {
      retireEnded();
    }
  }

  /** Takes over the figures of the current thread's orphans, unless that would mean waiting. */
  final void retireOwnOrphans() {
    if (orphans.size() == 0 || reading || !Headroom.isEnough()) {
      return;
    }
    long id = Threads.idHint(Thread.currentThread());
    synchronized (this) {
      List<Cell> own = new ArrayList<>();
      for (Cell cell : orphans.withOwnerId(id)) {
        if (cell.hasWriterLeft()) {
          own.add(cell);
        }
      }
      if (!own.isEmpty()) {
        retire(own.toArray(new Cell[0]));
        orphans.removeRetired(id);
      }
    }
  }

  /** How many cells of closed instances are still kept. */
  final int orphanCount() {
    return orphans.size();
  }

  /** How many platform threads have a cell. */
  int cellCount() {
    return cells.size();
  }
}
