package dev.xstats.model;

import java.util.List;
import java.util.Map;

/** A table as it was declared. It holds only text, so it never keeps a user's class loaded. */
public record TableSpec(
    String name, List<RowSpec> rows, List<TotalSpec> totals, Map<Character, String> categoryNames) {
  /** The name without its package and enclosing classes. */
  public String simpleName() {
    return name.substring(name.lastIndexOf('.') + 1);
  }
}
