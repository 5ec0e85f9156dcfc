package dev.xstats.benchmarks;

import dev.xstats.annotations.Counter;
import dev.xstats.annotations.IntVal;
import dev.xstats.annotations.StatsTable;
import dev.xstats.annotations.TimeVal;

/** Rows that the build compiles out. */
@StatsTable
enum Removed {
  @Counter
  COUNT,
  @IntVal
  VALUE,
  @TimeVal
  TIME
}
