package dev.xstats.benchmarks;

import dev.xstats.annotations.IntVal;
import dev.xstats.annotations.StatsTable;
import dev.xstats.annotations.TimeVal;

/** The case study's rows for a put, once on and once masked off. */
@StatsTable
enum Stored {
  @TimeVal(category = 'L', percentiles = true)
  WATCHED_PUT,
  @IntVal(category = 'L')
  WATCHED_SIZE,
  @TimeVal(percentiles = true)
  PUT,
  @IntVal
  SIZE,
  @TimeVal(category = 'X', percentiles = true)
  MASKED_PUT,
  @IntVal(category = 'X')
  MASKED_SIZE
}
