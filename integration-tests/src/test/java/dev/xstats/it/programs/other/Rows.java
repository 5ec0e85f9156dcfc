package dev.xstats.it.programs.other;

import dev.xstats.annotations.Counter;
import dev.xstats.annotations.StatsTable;

/** Has the simple name of another table. */
@StatsTable
public enum Rows {
  @Counter(category = 'A')
  HIT
}
