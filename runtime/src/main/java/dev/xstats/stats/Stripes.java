package dev.xstats.stats;

import dev.xstats.host.Handles;
import dev.xstats.host.Threads;
import dev.xstats.stats.SharedCell.Attempt;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * A table's storage for virtual threads, which are too many to have a cell each. They spread over
 * stripes by id: a counter takes one atomic add, and a value borrows a {@link SharedCell}. Nothing
 * is allocated until a stripe is used. An instance, of which there may be thousands, counts in the
 * shared cells too.
 */
public final class Stripes {
  /** A power of two, well above the number of threads that can run at once. */
  static final int COUNT =
      Math.max(64, Integer.highestOneBit(Runtime.getRuntime().availableProcessors()) * 4);

  /** Rows come in blocks of a cache line, each stripe's block after a line of padding. */
  private static final int BLOCK = 8;

  private static final VarHandle WORD = MethodHandles.arrayElementVarHandle(long[].class);
  private static final VarHandle WORDS =
      Handles.field(MethodHandles.lookup(), Stripes.class, "words", long[].class);

  private final Layout layout;
  private final AtomicReferenceArray<@Nullable SharedCell> cells =
      new AtomicReferenceArray<>(COUNT);
  private volatile long @Nullable [] words;

  private volatile boolean closed;

  Stripes(Layout layout) {
    this.layout = layout;
  }

  static int ownStripe() {
    return (int) Threads.idHint(Thread.currentThread()) & (COUNT - 1);
  }

  private static int indexOf(int stripe, int row) {
    return (row / BLOCK * COUNT + stripe) * 2 * BLOCK + BLOCK + row % BLOCK;
  }

  /** Counts one event. The word is unsigned, and single steps cannot wrap it. */
  public static void increment(long[] words, int row) {
    long unused = (long) WORD.getAndAdd(words, indexOf(ownStripe(), row), 1L);
  }

  /** Counts {@code amount} events, unless that would pass the limit of the word. */
  boolean tryAdd(int row, long amount) {
    long[] counts = words();
    int index = indexOf(ownStripe(), row);
    long word;
    do {
      word = (long) WORD.getVolatile(counts, index);
      if (!Store.fits(word, amount)) {
        return false;
      }
    } while (!WORD.compareAndSet(counts, index, word, word + amount));
    return true;
  }

  long[] words() {
    long[] counts = words;
    return counts != null ? counts : allocateWords();
  }

  private long[] allocateWords() {
    WORDS.compareAndSet(this, (long[]) null, new long[indexOf(COUNT, layout.all.to)]);
    return Objects.requireNonNull(words);
  }

  /** Records a value. */
  void record(int row, long value) {
    recordFrom(ownStripe(), row, value);
  }

  /**
   * Records a value or an amount of an instance, in this thread's stripe if that exists or the
   * budget has room for it, and else in the first. Gives {@code BORROWED} only once closed.
   */
  Attempt recordWithin(CellBudget budget, int row, long value) {
    int stripe = ownStripe();
    if (cells.get(stripe) == null && !tryCharge(budget, stripe)) {
      stripe = 0;
    }
    return recordFrom(stripe, row, value);
  }

  private boolean tryCharge(CellBudget budget, int stripe) {
    if (closed || !budget.hasRoom()) {
      return false;
    }
    SharedCell cell = new SharedCell(layout);
    budget.charge(cell);
    if (!cells.compareAndSet(stripe, null, cell)) {
      budget.refund(cell);
    }
    return true;
  }

  /** Uses the first free stripe. A borrower never blocks, so few are ever taken. */
  private Attempt recordFrom(int first, int row, long value) {
    for (int stripe = first; ; stripe = (stripe + 1) & (COUNT - 1)) {
      SharedCell cell = cells.get(stripe);
      if (cell == null) {
        cell = allocateCell(stripe);
      }
      // Asked after the cell is in place, so the closer has either seen that cell or stops us.
      if (closed) {
        return Attempt.BORROWED;
      }
      Attempt attempt = cell.tryAdd(row, value);
      if (attempt != Attempt.BORROWED) {
        return attempt;
      }
    }
  }

  /** From now on, an event goes only to cells that {@link #cells} lists after this call. */
  void close() {
    closed = true;
  }

  private SharedCell allocateCell(int stripe) {
    cells.compareAndSet(stripe, null, new SharedCell(layout));
    return Objects.requireNonNull(cells.get(stripe));
  }

  /** The cells in use. */
  List<Cell> cells() {
    List<Cell> used = new ArrayList<>();
    for (int stripe = 0; stripe < COUNT; stripe++) {
      SharedCell cell = cells.get(stripe);
      if (cell != null) {
        used.add(cell);
      }
    }
    return used;
  }

  /** The events in some columns. It allocates nothing. */
  long count(int from, int to) {
    long[] counts = words;
    long count = 0;
    for (int stripe = 0; stripe < COUNT; stripe++) {
      SharedCell cell = cells.get(stripe);
      count = cell == null ? count : Tallies.plus(count, cell.count(from, to));
      for (int column = from; counts != null && column < to; column++) {
        count = Tallies.plus(count, (long) WORD.getVolatile(counts, indexOf(stripe, column)));
      }
    }
    return count;
  }

  void readCounters(Tallies total) {
    long[] counts = words;
    for (int stripe = 0; counts != null && stripe < COUNT; stripe++) {
      for (int row : total.rows.counters) {
        total.addCount(row, (long) WORD.getVolatile(counts, indexOf(stripe, row)));
      }
    }
  }
}
