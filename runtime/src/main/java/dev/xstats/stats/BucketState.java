package dev.xstats.stats;

import dev.xstats.model.Buckets;
import dev.xstats.model.Histogram;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/**
 * One thread's figures for a row with percentiles. In place of the row's one {@code pending} word
 * it has such a word for each bucket, so an event is still one store, and a reader always finds the
 * same events in the count, the sum and the buckets. A commit moves a full word's sum to the row,
 * and its count to {@link #spilled} as well.
 *
 * <p>Both arrays span only the powers of two from the least bucket used to the greatest. Element 0
 * is what to subtract from a bucket to get its index, so that an array can be replaced by a wider
 * one in one store.
 */
public class BucketState extends ValueState {
  /** Stands for no bucket. */
  static final int NONE = Integer.MIN_VALUE;

  private static final int PER_POWER = 1 << Buckets.PRECISION_BITS;
  private static final long[] EMPTY = {0};
  private static final VarHandle WORD = MethodHandles.arrayElementVarHandle(long[].class);

  long[] words = EMPTY;
  long[] spilled = EMPTY;

  /** The writer's copy of {@code words[0]}, which it can load without waiting for the array. */
  private int base;

  // This row's share of the cell's undo record.
  private int undoBucket = NONE;
  private long undoWord;
  private long undoSpilled;

  /** Makes an empty row. */
  protected BucketState() {}

  // The writer's side.

  /** Adds an event in one store, unless it needs a commit. */
  final boolean tryAdd(long value) {
    if (value < low || value > high) {
      return false;
    }
    long[] pendings = words;
    int index = Buckets.indexOfInt((int) value) - base;
    long next = pendings[index] + value + ONE_EVENT;
    if (next < 0) {
      return false;
    }
    WORD.setOpaque(pendings, index, next);
    return true;
  }

  /** Widens the arrays as far as the commit of a value to its bucket needs. */
  final void makeRoom(int bucket, long value) {
    if (!spans(words, bucket)) {
      words = widened(words, bucket);
      base = (int) words[0];
    }
    if (!fits(word(bucket), value) && !spans(spilled, bucket)) {
      spilled = widened(spilled, bucket);
    }
  }

  /** A bucket's pending word. */
  final long word(int bucket) {
    return get(words, bucket);
  }

  /** Notes a bucket, or {@link #NONE}, as it is before a commit. */
  final void keepForUndo(int bucket) {
    undoBucket = bucket;
    undoWord = get(words, bucket);
    undoSpilled = get(spilled, bucket);
  }

  private static long[] widened(long[] old, int bucket) {
    int from = bucket & -PER_POWER;
    int to = from + PER_POWER;
    int oldFrom = old == EMPTY ? from : (int) old[0] + 1;
    from = Math.min(from, oldFrom);
    to = Math.max(to, oldFrom + old.length - 1);
    long[] wider = new long[1 + to - from];
    wider[0] = from - 1L;
    System.arraycopy(old, 1, wider, 1 + oldFrom - from, old.length - 1);
    // A reader that finds the array must find it filled.
    VarHandle.storeStoreFence();
    return wider;
  }

  private static boolean spans(long[] array, int bucket) {
    long index = bucket - array[0];
    return index > 0 && index < array.length;
  }

  private static long get(long[] array, int bucket) {
    return spans(array, bucket) ? (long) WORD.getOpaque(array, bucket - (int) array[0]) : 0;
  }

  @Override
  final long pendingCount() {
    long events = 0;
    for (int i = 1; i < words.length; i++) {
      events += countOf(words[i]);
    }
    return events;
  }

  @Override
  final long pendingSum() {
    long total = 0;
    for (int i = 1; i < words.length; i++) {
      total += sumOf(words[i]);
    }
    return total;
  }

  // The reader's side.

  /** The events in the buckets' words; {@code undone} takes the undo record for the one it has. */
  final long countInWords(boolean undone) {
    long[] pendings = words;
    VarHandle.loadLoadFence();
    int changing = undone ? undoBucket : NONE;
    long events = 0;
    for (int i = 1; i < pendings.length; i++) {
      events += countOf(wordAt(pendings, i, changing));
    }
    return events;
  }

  private long wordAt(long[] pendings, int index, int changing) {
    return index + (int) pendings[0] == changing
        ? undoWord
        : (long) WORD.getOpaque(pendings, index);
  }

  /**
   * Adds the buckets to a copy of the rest of the row.
   *
   * @param undone whether that is a copy of the undo record
   */
  final void copyBuckets(int column, boolean undone, Tallies into) {
    long[] pendings = words;
    long[] earlier = spilled;
    VarHandle.loadLoadFence();
    if (pendings == EMPTY) {
      return;
    }
    int changing = undone ? undoBucket : NONE;
    Histogram.Builder histogram = new Histogram.Builder(pendings.length - 1);
    long events = 0;
    long total = 0;
    for (int i = 1; i < pendings.length; i++) {
      int bucket = i + (int) pendings[0];
      long word = wordAt(pendings, i, changing);
      events += countOf(word);
      total += sumOf(word);
      histogram.add(
          bucket, countOf(word) + (bucket == changing ? undoSpilled : get(earlier, bucket)));
    }
    into.addBuckets(column, events, total, histogram.build());
  }
}
