package dev.xstats.event;

/**
 * The word by which a span's end names its begin, so that the two pair up rightly whatever was
 * dropped between them. It is never 0.
 *
 * <pre>
 * the low bits of its start time (44) | family (2) | depth among the thread's spans of that family (18)
 * </pre>
 */
public final class SpanKeys {
  /** The family of profiled calls. */
  public static final int CALL = 1;

  /** The family of tasks' runs. */
  public static final int TASK = 2;

  /** The family of idle time. */
  public static final int IDLE = 3;

  private static final int DEPTH_BITS = 18;
  private static final int FAMILY_BITS = 2;

  static final int DEEPEST = (1 << DEPTH_BITS) - 1;

  private SpanKeys() {}

  /** The key of a span; depths count from 1. */
  public static long of(int family, int depth, long startNanos) {
    return startNanos << (DEPTH_BITS + FAMILY_BITS) | (long) family << DEPTH_BITS | depth;
  }

  /** The family in a key. */
  public static int family(long key) {
    return (int) (key >>> DEPTH_BITS) & ((1 << FAMILY_BITS) - 1);
  }

  static int depth(long key) {
    return (int) key & DEEPEST;
  }
}
