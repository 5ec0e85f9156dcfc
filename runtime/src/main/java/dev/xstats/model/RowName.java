package dev.xstats.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A row as trace events name it. Its equality is written out because the JDK caches a record's
 * generated one, which would keep the runtime's class loader alive.
 *
 * @param label empty if the row has none
 */
public record RowName(String table, RowSpec row, String label) {
  private List<Object> parts() {
    return List.of(table, row.name(), row.description(), label);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof RowName name && parts().equals(name.parts());
  }

  @Override
  public int hashCode() {
    return parts().hashCode();
  }
}
