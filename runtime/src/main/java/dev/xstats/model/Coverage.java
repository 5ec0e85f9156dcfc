package dev.xstats.model;

/** For how much of a period a row was counted. */
public enum Coverage {
  FULL,
  PARTIAL,
  MASKED_OFF,
  COMPILED_OUT,

  /** The row is declared on a member of a class whose code does not record it. */
  NOT_WOVEN;

  /** The coverage of two rows taken together. */
  public Coverage plus(Coverage other) {
    if (this == other) {
      return this;
    }
    return isCounted() || other.isCounted() ? PARTIAL : MASKED_OFF;
  }

  /** Whether the row was on at any time in the period. */
  public boolean isCounted() {
    return this == FULL || this == PARTIAL;
  }
}
