package dev.xstats.benchmarks.library;

import dev.xstats.annotations.Counter;
import dev.xstats.annotations.IntVal;
import dev.xstats.annotations.StatsTable;
import dev.xstats.annotations.TimeVal;

/** The rows of a library whose runtime is optional. */
@StatsTable
public enum Shipped {
  @Counter
  COUNT_A,
  @Counter
  COUNT_B,
  @Counter
  COUNT_C,
  @Counter
  COUNT_D,
  @IntVal
  VALUE_A,
  @IntVal
  VALUE_B,
  @IntVal
  VALUE_C,
  @IntVal
  VALUE_D,
  @TimeVal
  TIME
}
