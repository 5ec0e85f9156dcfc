package dev.xstats.host;

import java.lang.ref.SoftReference;
import org.jspecify.annotations.Nullable;

/**
 * Checks for spare stack and heap before code that may initialise a class. A class whose
 * initialiser fails stays broken for the life of the JVM, and the JDK's classes are the program's
 * too, so such code must not start unless it can finish.
 *
 * <p>This class has no initialiser, and uses only classes that the JVM initialises as it starts.
 */
public final class Headroom {
  /** With {@link #descend}'s frames, about 32 KB: more than the deepest start-up takes. */
  private static final int FRAMES = 200;

  private static final int RESERVE_BYTES = 2 << 20;

  /** Small enough that a collector needs no contiguous free regions for it. */
  private static final int PIECE_BYTES = 32 << 10;

  /** The JVM clears a soft reference before it runs out of memory, so one that is set is room. */
  private static volatile @Nullable SoftReference<Object> reserve;

  private Headroom() {}

  /**
   * Returns only if the current thread has room to initialise classes.
   *
   * @throws StackOverflowError if it has too little stack left
   * @throws OutOfMemoryError if the heap is nearly full
   */
  public static void require() {
    descend(FRAMES, 1, 2, 3, 4, 5, 6, 7, 8);
    requireHeap();
  }

  /** Whether the current thread has room to initialise classes. */
  public static boolean isEnough() {
    try {
      require();
      return true;
    } catch (VirtualMachineError noRoom) {
      return false;
    }
  }

  /** The arguments are live across the call, so that a compiled frame is large too. */
  private static long descend(
      int frames, long a, long b, long c, long d, long e, long f, long g, long h) {
    return frames == 0
        ? 0
        : descend(frames - 1, b, c, d, e, f, g, h, a) * a ^ b + c ^ d + e ^ f + g ^ h;
  }

  /**
   * Returns only if the heap has room to initialise classes.
   *
   * @throws OutOfMemoryError if it is nearly full
   */
  public static void requireHeap() {
    Runtime jvm = Runtime.getRuntime();
    long most = jvm.maxMemory();
    // Part of what a collector calls free is not, such as a survivor space or the ends of regions.
    if (most - jvm.totalMemory() + jvm.freeMemory() > most / 8 + 4 * RESERVE_BYTES) {
      return;
    }
    // The rest may be garbage, which only an allocation can tell.
    SoftReference<Object> kept = reserve;
    if (kept == null || kept.get() == null) {
      int pieces = (int) Math.min(RESERVE_BYTES, most / 8) / PIECE_BYTES;
      reserve = new SoftReference<>(new byte[pieces][PIECE_BYTES]);
    }
  }
}
