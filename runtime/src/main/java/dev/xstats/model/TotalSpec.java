package dev.xstats.model;

/** A summary line that merges the rows of one category and kind; {@code rate} may be empty. */
public record TotalSpec(char category, StatKind kind, String label, String rate) {
  /** Whether this total takes in {@code row}. */
  public boolean includes(RowSpec row) {
    return row.category() == category && row.kind() == kind;
  }
}
