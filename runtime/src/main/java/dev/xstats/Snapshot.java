package dev.xstats;

import java.util.function.Supplier;

/**
 * The figures of every loaded table at one time. It is immutable, and {@code toString()} gives the
 * text summary. Only XStats implements this interface, and later releases may add to it.
 */
public interface Snapshot {
  /** A row's figures; empty if its table was loaded only later. */
  StatValue get(StatRow row);

  /** A row's figures, for a table that was compiled with {@code -Axstats.optional=true}. */
  default StatValue get(Supplier<StatRow> row) {
    return get(row.get());
  }

  /**
   * A row's figures, by name. Copies of a table in several class loaders are added up.
   *
   * @param table the simple or qualified name of the enum
   * @throws IllegalArgumentException if there is no such row, or two tables have that simple name
   */
  StatValue get(String table, String row);

  /**
   * What was recorded between {@code earlier} and this snapshot, whatever resets lie between. The
   * result has counts, sums and percentiles, but no minimum or maximum. A gauge has its later
   * level.
   *
   * @throws IllegalArgumentException if {@code earlier} was taken after this one
   */
  Snapshot minus(Snapshot earlier);
}
