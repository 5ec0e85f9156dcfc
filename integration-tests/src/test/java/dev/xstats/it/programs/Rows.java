package dev.xstats.it.programs;

import dev.xstats.annotations.Counter;
import dev.xstats.annotations.IntVal;
import dev.xstats.annotations.StatsTable;
import dev.xstats.annotations.TimeVal;

/** The table of most test programs. */
@StatsTable
public enum Rows {
  @Counter(category = 'A')
  HIT,
  @IntVal(category = 'P', desc = "sz")
  SIZE,
  @TimeVal(category = 'S')
  WAIT,
  @IntVal(category = 'P')
  UNUSED
}
