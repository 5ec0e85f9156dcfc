package dev.xstats.model;

/**
 * The kinds of row. It repeats the enum of the annotations, so that the runtime's jar works without
 * theirs.
 */
public enum StatKind {
  COUNTER,
  INT_VAL,
  TIME_VAL,
  GAUGE
}
