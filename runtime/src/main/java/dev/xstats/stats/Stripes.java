package dev.xstats.stats;

import dev.xstats.thread.Handles;
import dev.xstats.thread.Threads;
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
 * is allocated until a stripe is used.
 */
public final class Stripes {
  /** A power of two, well above the number of threads that can run at once. */
  private static final int COUNT =
      Math.max(64, Integer.highestOneBit(Runtime.getRuntime().availableProcessors()) * 4);

  /** Rows come in blocks of a cache line, each stripe's block after a line of padding. */
  private static final int BLOCK = 8;

  private static final VarHandle WORD = MethodHandles.arrayElementVarHandle(long[].class);
  private static final VarHandle WORDS =
      Handles.field(MethodHandles.lookup(), Stripes.class, "words", long[].class);

  private final Selection rows;
  private final AtomicReferenceArray<@Nullable SharedCell> cells =
      new AtomicReferenceArray<>(COUNT);
  private volatile long @Nullable [] words;

  Stripes(Selection rows) {
    this.rows = rows;
  }

  private static int ownStripe() {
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
    WORDS.compareAndSet(this, (long[]) null, new long[indexOf(COUNT, rows.to)]);
    return Objects.requireNonNull(words);
  }

  /** Records a value in the first free stripe. A borrower never blocks, so few are ever taken. */
  void record(int row, long value) {
    for (int stripe = ownStripe(); ; stripe = (stripe + 1) & (COUNT - 1)) {
      SharedCell cell = cells.get(stripe);
      if (cell == null) {
        cell = allocateCell(stripe);
      }
      if (cell.tryAdd(row, value)) {
        return;
      }
    }
  }

  private SharedCell allocateCell(int stripe) {
    cells.compareAndSet(stripe, null, new SharedCell(rows));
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

  void readCounters(Tallies total) {
    long[] counts = words;
    for (int stripe = 0; counts != null && stripe < COUNT; stripe++) {
      for (int row : total.rows.counters) {
        total.addCount(row, (long) WORD.getVolatile(counts, indexOf(stripe, row)));
      }
    }
  }
}
