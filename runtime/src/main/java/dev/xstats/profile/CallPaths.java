package dev.xstats.profile;

import java.lang.invoke.VarHandle;
import java.util.Arrays;

/**
 * Numbers the rows of one profile. A row is a region under a parent, which is the row of a shorter
 * path, {@link #ROOT} or {@link #FLAT}. A row's number is above its parent's.
 *
 * <p>One thread adds and finds. Any thread may ask about the rows below a {@link #size} it has
 * read.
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

  private long[] keys = new long[FIRST_CAPACITY];

  /** Rows by the hash of their keys, with linear probing; at most half full. */
  private int[] table = new int[2 * FIRST_CAPACITY];

  private volatile int size = 1;
  private int pathCount;

  /** The next capacity of an array by row. Large ones grow slowly, to waste little. */
  static int grown(int capacity) {
    return capacity + (capacity < 4096 ? capacity : capacity / 8);
  }

  private static long key(int parent, int region) {
    return ((long) parent << Integer.SIZE) + region;
  }

  private static int hash(long key) {
    return (int) ((key * 0x9E3779B97F4A7C15L) >>> 40);
  }

  int find(int parent, int region) {
    long key = key(parent, region);
    int[] rows = table;
    int slot = hash(key);
    int row = rows[slot & (rows.length - 1)];
    return keys[row] == key ? row : findFurther(key, slot);
  }

  private int findFurther(long key, int first) {
    for (int slot = first; ; slot++) {
      int row = table[slot & (table.length - 1)];
      if (row == NONE || keys[row] == key) {
        return row;
      }
    }
  }

  /** Adds a row, whose number is the {@link #size} before; or throws, and adds nothing. */
  int add(int parent, int region) {
    int row = size;
    if (row == keys.length) {
      long[] longer = Arrays.copyOf(keys, grown(row));
      VarHandle.releaseFence();
      keys = longer;
    }
    if (2 * row >= table.length) {
      int[] larger = new int[2 * table.length];
      for (int old = 1; old < row; old++) {
        larger[freeSlot(larger, keys[old])] = old;
      }
      table = larger;
    }
    keys[row] = key(parent, region);
    table[freeSlot(table, keys[row])] = row;
    pathCount += parent == FLAT ? 0 : 1;
    size = row + 1;
    return row;
  }

  private static int freeSlot(int[] rows, long key) {
    int slot = hash(key) & (rows.length - 1);
    while (rows[slot] != NONE) {
      slot = (slot + 1) & (rows.length - 1);
    }
    return slot;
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
    return (int) (keys[row] >> Integer.SIZE);
  }

  int regionOf(int row) {
    return (int) keys[row];
  }
}
