package dev.xstats.stats;

/** One thread's figures for one value or time row, in 64 bytes. {@link Cell} holds the protocol. */
public class ValueState {
  /** One event in {@link #pending}. */
  static final long ONE_EVENT = 1L << 48;

  /** The values that may go into {@link #pending}: those within both the extremes and an int. */
  int low = 1;

  int high = 0;

  /** Recent events, as {@code count * 2^48 + sum}. At most 2^15 of them keep the sum below 2^47. */
  long pending;

  /** Earlier events; their sum is {@code carry * 2^64 + sum}. */
  long count;

  long sum;
  int carry;

  /** The extremes of this period; crossed while there are none. */
  long min = Long.MAX_VALUE;

  /** The maximum, unless {@link #highIsMax}; then it is the note of the latest raise. */
  long max = Long.MIN_VALUE;

  /** Makes an empty row. */
  protected ValueState() {}

  /** The events that are not yet in {@link #count}. Only the writer may ask. */
  long pendingCount() {
    return countOf(pending);
  }

  /** Their sum. */
  long pendingSum() {
    return sumOf(pending);
  }

  /** Whether {@link #high} is the maximum itself, and so can be raised without a commit. */
  static boolean highIsMax(int low, int high) {
    return low <= high && high < Integer.MAX_VALUE;
  }

  /** The maximum. Only the writer may ask. */
  final long greatest() {
    return highIsMax(low, high) ? high : max;
  }

  /** Whether a pending word can take one more event, with this value. */
  static boolean fits(long pending, long value) {
    return value == (int) value && pending + value + ONE_EVENT >= 0;
  }

  static long countOf(long pending) {
    return (pending + ONE_EVENT / 2) >>> 48;
  }

  static long sumOf(long pending) {
    return pending << 16 >> 16;
  }

  /** Whether a carry has reached the limit of its field, where it stays. */
  static boolean isStuck(int carry) {
    return Math.abs(carry) >= Integer.MAX_VALUE - 2;
  }
}
