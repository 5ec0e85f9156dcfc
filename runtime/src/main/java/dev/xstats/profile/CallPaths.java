package dev.xstats.profile;

import java.lang.invoke.VarHandle;
import java.util.Arrays;

/**
 * Numbers the rows of one profile, and counts their calls. A row is a region under a parent, which
 * is the row of a shorter path, {@link #ROOT} or {@link #FLAT}. A row's number is above its
 * parent's.
 *
 * <p>One thread adds, finds and counts. Any thread may ask about the rows below a {@link #size} it
 * has read.
 */
final class CallPaths {
  /** How many call paths a profile keeps. */
  static final int MOST = 100_000;

  /** The row above the outermost calls. */
  static final int ROOT = 0;

  /** The parent of a region's flat row. */
  static final int FLAT = -1;

  /** What {@link #find} gives for a row that is not there. */
  static final int NONE = 0;

  static final int FIRST_CAPACITY = 8;

  /** Enough for any row, and for any region. */
  static final int BITS = 20;

  static final int ROW_MASK = (1 << BITS) - 1;

  /** Up to this length the table is kept an eighth full, so that nearly every first look hits. */
  private static final int LONGEST_SPARSE_TABLE = 1 << 17;

  /**
   * A hash table with linear probing, in which a call touches one cache line. A slot is a pair: at
   * an even index the row's {@link #key} with the row in its low bits, or 0; then the row's calls.
   */
  long[] table = new long[4 * FIRST_CAPACITY];

  private long[] keys = new long[FIRST_CAPACITY];
  private volatile int size = 1;
  private int pathCount;

  /** The next capacity of an array by row. Large ones grow slowly, to waste little. */
  static int grown(int capacity) {
    return capacity + (capacity < 4096 ? capacity : capacity / 8);
  }

  /** Never 0. */
  static long key(int parent, int region) {
    return ((parent + 2L) << BITS) + region;
  }

  /** The slot of a table at which the search for a key begins. */
  static int firstSlot(long key, long[] slots) {
    return (int) ((key * 0x9E3779B97F4A7C15L) >>> 40) & (slots.length - 2);
  }

  /** The slot that has a key, or else the empty one where it would go. */
  private static int slotOf(long key, long[] slots) {
    int slot = firstSlot(key, slots);
    while (slots[slot] != 0 && slots[slot] >>> BITS != key) {
      slot = (slot + 2) & (slots.length - 2);
    }
    return slot;
  }

  /** The slot of a region under a parent, which is empty if there is no such row. */
  int slotOf(int parent, int region) {
    return slotOf(key(parent, region), table);
  }

  int rowAt(int slot) {
    return (int) table[slot] & ROW_MASK;
  }

  int find(int parent, int region) {
    return rowAt(slotOf(parent, region));
  }

  /** Adds a row, whose number is the {@link #size} before; or throws, and adds nothing. */
  int add(int parent, int region) {
    int row = size;
    if (row == keys.length) {
      long[] longer = Arrays.copyOf(keys, grown(row));
      VarHandle.releaseFence();
      keys = longer;
    }
    // A short-lived thread's few rows are not worth the room.
    boolean isSparse = row > 4 * FIRST_CAPACITY && table.length < LONGEST_SPARSE_TABLE;
    if ((isSparse ? 16 : 4) * row >= table.length) {
      long[] larger = new long[2 * table.length];
      for (int old = 0; old < table.length; old += 2) {
        if (table[old] != 0) {
          System.arraycopy(table, old, larger, slotOf(table[old] >>> BITS, larger), 2);
        }
      }
      VarHandle.releaseFence();
      table = larger;
    }
    long key = key(parent, region);
    int slot = slotOf(key, table);
    keys[row] = key;
    table[slot] = key << BITS | row;
    pathCount += parent == FLAT ? 0 : 1;
    size = row + 1;
    return row;
  }

  /** Whether only flat rows may be added. */
  boolean isFull() {
    return pathCount >= MOST;
  }

  /** The number of rows, with {@link #ROOT}. */
  int size() {
    return size;
  }

  int parentOf(int row) {
    return (int) (keys[row] >> BITS) - 2;
  }

  int regionOf(int row) {
    return (int) keys[row] & ROW_MASK;
  }

  /** The calls of each of the first {@code rows} rows. */
  long[] calls(int rows) {
    long[] slots = table;
    VarHandle.loadLoadFence();
    long[] calls = new long[rows];
    for (int slot = 0; slot < slots.length; slot += 2) {
      int row = (int) slots[slot] & ROW_MASK;
      if (row != NONE && row < rows) {
        calls[row] = slots[slot + 1];
      }
    }
    return calls;
  }
}
