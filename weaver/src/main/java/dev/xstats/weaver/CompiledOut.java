package dev.xstats.weaver;

import java.util.OptionalInt;

/**
 * The letters that the compile-time masks leave out of the calls that belong to no table.
 *
 * @param trace those for {@code Trace.printf}, {@code message} and {@code enabled}
 * @param stats those for {@code Trace.statsPrintf}
 */
public record CompiledOut(String trace, String stats) {
  /** Keeps every call. */
  public static final CompiledOut NOTHING = new CompiledOut("", "");

  private static final int LETTERS = 26;

  /** Whether {@code lettersOut} has a call's category, which is empty if it is not a constant. */
  static boolean covers(String lettersOut, OptionalInt category) {
    if (category.isEmpty()) {
      return lettersOut.length() == LETTERS;
    }
    int upper = category.getAsInt() & ~0x20;
    return lettersOut.indexOf(upper >= 'A' && upper <= 'Z' ? upper : 'H') >= 0;
  }
}
