package dev.xstats.model;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A table at one moment.
 *
 * @param id tells apart the copies of a table that several class loaders have loaded
 * @param rows the figures of the table itself and of every instance that it has ever had
 * @param instances those that are open, in order of name and tags
 */
public record TableReading(
    long id, TableSpec spec, List<RowReading> rows, List<InstanceReading> instances) {
  /** A table with no instances. */
  public TableReading(long id, TableSpec spec, List<RowReading> rows) {
    this(id, spec, rows, List.of());
  }

  /** What was recorded since {@code earlier}, which is null if the table was not yet loaded. */
  TableReading minus(@Nullable TableReading earlier) {
    Map<Long, List<RowReading>> before = new HashMap<>();
    if (earlier != null) {
      earlier.instances.forEach(instance -> before.put(instance.id(), instance.rows()));
    }
    List<InstanceReading> between = new ArrayList<>();
    for (InstanceReading now : instances) {
      between.add(
          new InstanceReading(
              now.id(), now.name(), now.tags(), minus(now.rows(), before.get(now.id()))));
    }
    return new TableReading(
        id, spec, minus(rows, earlier == null ? null : earlier.rows), List.copyOf(between));
  }

  private static List<RowReading> minus(List<RowReading> rows, @Nullable List<RowReading> earlier) {
    List<RowReading> between = new ArrayList<>(rows.size());
    for (int i = 0; i < rows.size(); i++) {
      between.add(rows.get(i).minus(earlier == null ? null : earlier.get(i)));
    }
    return List.copyOf(between);
  }

  /** Whether any row has ever been counted. */
  boolean hasEverBeenOn() {
    return rows.stream().anyMatch(RowReading::hasEverBeenOn);
  }
}
