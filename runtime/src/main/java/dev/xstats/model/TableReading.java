package dev.xstats.model;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table at one moment.
 *
 * @param id tells apart the copies of a table that several class loaders have loaded
 */
public record TableReading(long id, TableSpec spec, List<RowReading> rows) {
  /** What was recorded since {@code earlier}, which is null if the table was not yet loaded. */
  public TableReading minus(@Nullable TableReading earlier) {
    List<RowReading> between = new ArrayList<>(rows.size());
    for (int i = 0; i < rows.size(); i++) {
      between.add(rows.get(i).minus(earlier == null ? null : earlier.rows.get(i)));
    }
    return new TableReading(id, spec, List.copyOf(between));
  }

  /** Whether any row has ever been counted. */
  public boolean hasEverBeenOn() {
    return rows.stream().anyMatch(RowReading::hasEverBeenOn);
  }
}
