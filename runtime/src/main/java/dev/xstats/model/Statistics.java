package dev.xstats.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Every table at one moment, in order of name.
 *
 * @param sequence greater for each later reading
 * @param unloaded the tables that had been on and were unloaded with their class loaders
 */
public record Statistics(long sequence, List<TableReading> tables, List<String> unloaded) {
  /** The table with this id, or null if it was not loaded at the time. */
  public @Nullable TableReading table(long id) {
    for (TableReading table : tables) {
      if (table.id() == id) {
        return table;
      }
    }
    return null;
  }

  /** What was recorded since {@code earlier}. */
  public Statistics minus(Statistics earlier) {
    return new Statistics(
        sequence, tables.stream().map(t -> t.minus(earlier.table(t.id()))).toList(), unloaded);
  }

  /** Whether any row has ever been counted. */
  public boolean hasEverBeenOn() {
    return !unloaded.isEmpty() || tables.stream().anyMatch(TableReading::hasEverBeenOn);
  }
}
