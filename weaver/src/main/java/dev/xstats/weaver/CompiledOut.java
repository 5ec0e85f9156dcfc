package dev.xstats.weaver;

import java.util.OptionalInt;
import java.util.function.UnaryOperator;

/**
 * The letters that the compile-time masks leave out of the probes that belong to no table.
 *
 * @param trace the letters left out of {@code Trace.printf}, {@code message} and {@code enabled}
 * @param stats the letters left out of {@code Trace.statsPrintf}
 * @param profile the letters left out of a class's regions, given its qualified name; given the
 *     empty name, those left out of {@code Profile.value}
 * @param callerLines whether calls of {@code CallerLine} methods are left as they are
 */
public record CompiledOut(
    String trace, String stats, UnaryOperator<String> profile, boolean callerLines) {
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
