package dev.xstats.annotations;

/** The kinds of row. Later releases may add kinds. */
public enum StatKind {
  /** A {@link Counter} row. */
  COUNTER,
  /** An {@link IntVal} row. */
  INT_VAL,
  /** A {@link TimeVal} row. */
  TIME_VAL,
  /** A {@link Gauge} row. */
  GAUGE
}
