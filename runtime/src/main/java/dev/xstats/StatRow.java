package dev.xstats;

import java.util.function.Supplier;

/**
 * A row of a table. The generated class has a constant for each, such as {@code NetStats.PUT}. Only
 * XStats implements this interface, and later releases may add to it.
 */
public interface StatRow extends Supplier<StatRow> {
  /** The row's name, as its enum constant has it. */
  String name();

  /** The row's figures since the last reset, over all threads. */
  StatValue read();

  /** The row's figures since the start, over all threads, whatever has been reset. */
  default StatValue readLifetime() {
    throw new UnsupportedOperationException("Not a row of a generated table: " + this);
  }

  /**
   * The count of {@link #readLifetime}. It allocates nothing, unless a thread or an instance has
   * come or gone since the last call.
   */
  default long lifetimeCount() {
    return readLifetime().count();
  }

  /**
   * This row. Under {@code -Axstats.optional=true} a table's constants only supply their rows, so a
   * {@code Supplier<StatRow>} can stand for a row of any table.
   */
  @Override
  default StatRow get() {
    return this;
  }
}
