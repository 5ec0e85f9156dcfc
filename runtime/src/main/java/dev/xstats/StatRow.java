package dev.xstats;

/**
 * A row of a table. The generated class has a constant for each, such as {@code NetStats.PUT}. Only
 * XStats implements this interface, and later releases may add to it.
 */
public interface StatRow {
  /** The row's name, as its enum constant has it. */
  String name();

  /** The row's figures since the last reset, over all threads. */
  StatValue read();
}
