package dev.xstats.model;

/**
 * A row as it was declared.
 *
 * @param compiledIn if not, it has no storage
 * @param unwoven whether it is declared on a member of a class that was not woven
 */
public record RowSpec(
    String name,
    StatKind kind,
    char category,
    String description,
    boolean compiledIn,
    boolean unwoven,
    RowOptions options) {
  /** A plain row that lacks no weaving. */
  public RowSpec(
      String name, StatKind kind, char category, String description, boolean compiledIn) {
    this(name, kind, category, description, compiledIn, false, RowOptions.NONE);
  }
}
