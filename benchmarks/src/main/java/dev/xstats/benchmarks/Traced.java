package dev.xstats.benchmarks;

import dev.xstats.annotations.IntVal;
import dev.xstats.annotations.StatsTable;

/** The row that the tracing benchmarks trace. It is not counted. */
@StatsTable
enum Traced {
  @IntVal(category = 'X', desc = "sz", peer = true)
  PUT
}
