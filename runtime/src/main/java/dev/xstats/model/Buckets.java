package dev.xstats.model;

/**
 * The layout of a histogram's buckets. Reports store bucket indexes, so it never changes.
 *
 * <p>The values 0 to 63 have a bucket each, with the value as its index. Above that, each power of
 * two is split into 32 equal buckets, so a bucket's middle is within 1/64 of all its values. A
 * negative value {@code v} mirrors {@code -1 - v}: its index is -1 minus the index of that.
 */
public final class Buckets {
  /** There are 2 to this power buckets for each power of two. */
  public static final int PRECISION_BITS = 5;

  /** The index of {@code Long.MAX_VALUE}. */
  public static final int LAST = 1887;

  /** The index of {@code Long.MIN_VALUE}. */
  public static final int FIRST = ~LAST;

  private static final int PER_POWER = 1 << PRECISION_BITS;
  private static final int DOUBLE_SHIFT = 52 - PRECISION_BITS;
  private static final int DOUBLE_BIAS = (1023 + PRECISION_BITS - 1) << PRECISION_BITS;

  private Buckets() {}

  /** The bucket that holds a value. Indexes are in the order of their values. */
  public static int indexOf(long value) {
    long sign = value >> 63;
    return indexOfNatural(value ^ sign) ^ (int) sign;
  }

  /** The bucket that holds an int, found in fewer instructions than that of a long. */
  public static int indexOfInt(int value) {
    return value >= 0 ? indexOfNaturalInt(value) : ~indexOfNaturalInt(~value);
  }

  /** A double's exponent and first fraction bits are the power of two and the bucket within it. */
  private static int indexOfNaturalInt(int value) {
    return value < PER_POWER
        ? value
        : (int) (Double.doubleToRawLongBits(value) >>> DOUBLE_SHIFT) - DOUBLE_BIAS;
  }

  private static int indexOfNatural(long value) {
    int shift = 63 - PRECISION_BITS - Long.numberOfLeadingZeros(value | PER_POWER);
    return (shift << PRECISION_BITS) + (int) (value >>> shift);
  }

  /** The least value of a bucket. */
  static long lowest(int index) {
    if (index < 0) {
      return ~highest(~index);
    }
    int shift = shiftOf(index);
    return (long) (index - (shift << PRECISION_BITS)) << shift;
  }

  /** The greatest value of a bucket. */
  public static long highest(int index) {
    return index < 0 ? ~lowest(~index) : lowest(index) + ((1L << shiftOf(index)) - 1);
  }

  /** The value that stands for a bucket; of two middle values, the one nearer to zero. */
  public static long middle(int index) {
    return index < 0 ? ~middle(~index) : lowest(index) + (highest(index) - lowest(index)) / 2;
  }

  private static int shiftOf(int index) {
    return Math.max(0, (index >> PRECISION_BITS) - 1);
  }
}
