package dev.xstats.it.programs;

import dev.xstats.annotations.Counter;
import dev.xstats.annotations.IntVal;
import dev.xstats.annotations.StatsTable;
import dev.xstats.annotations.TimeVal;

/** The table of the tracing programs. */
@StatsTable
public enum Wire {
  @IntVal(category = 'P', desc = "sz", peer = true)
  PUT,
  @IntVal(category = 'P', desc = "sz")
  PUT_LOCAL,
  @TimeVal(category = 'B', desc = "waittime")
  BARRIER_WAIT,
  @Counter(category = 'A')
  AM_REQUEST,
  @Counter(category = 'U')
  ERROR
}
