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
  /**
   * At least 26 KB of {@link #descend}'s frames, which take 112 bytes compiled and 192 interpreted.
   * Starting with every kind of output, formatting a date and dumping takes up to 25 KB.
   */
  private static final int FRAMES = 240;

  /** What a thread with a very small stack must have left, at least 9 KB. */
  private static final int FRAMES_ON_A_SMALL_STACK = 80;

  /** A thread that is short of stack within this many calls will never have much more. */
  private static final int SHALLOW_CALLS = 128;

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
    requireHeap();
    try {
      requireFrames(FRAMES);
    } catch (StackOverflowError tooFew) {
      requireFrames(FRAMES_ON_A_SMALL_STACK);
      if (new Throwable().getStackTrace().length > SHALLOW_CALLS) {
        throw tooFew;
      }
    }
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

  private static void requireFrames(int frames) {
    Object o = Headroom.class;
    boolean unused = descend(frames, o, o, o, o, o, o, o, o, o, o, o, o);
  }

  /** The arguments are live across the call, so that a compiled frame is large too. */
  private static boolean descend(
      int frames,
      Object a,
      Object b,
      Object c,
      Object d,
      Object e,
      Object f,
      Object g,
      Object h,
      Object i,
      Object j,
      Object k,
      Object l) {
    return frames == 0
        || (descend(frames - 1, b, c, d, e, f, g, h, i, j, k, l, a)
            && a == b
            && c == d
            && e == f
            && g == h
            && i == j
            && k == l);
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
