package dev.xstats.benchmarks;

import dev.xstats.annotations.StatsTable;
import dev.xstats.annotations.TimeVal;

/** The timer that the timeline's benchmarks trace. It is not counted. */
@StatsTable
enum Spanned {
  @TimeVal(category = 'X')
  WAIT
}
