package dev.xstats.it.programs;

/** Fills most of the heap cheaply, for a program that then fills the rest in small pieces. */
final class Ballast {
  private static final int PIECE_BYTES = 64 << 10;

  private Ballast() {}

  /**
   * A chain of byte arrays that leaves less room than one more needs. Every failed allocation costs
   * a full collection, which would have to scan arrays of references.
   */
  static Object[] ofBytes() {
    Object[] chain = null;
    try {
      while (true) {
        chain = new Object[] {chain, new byte[PIECE_BYTES]};
      }
    } catch (OutOfMemoryError full) {
      return chain;
    }
  }
}
