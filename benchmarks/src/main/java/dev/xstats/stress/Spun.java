package dev.xstats.stress;

import dev.xstats.annotations.StatsTable;
import dev.xstats.annotations.TimeVal;

/** The row that {@link LoopAgainstMaskChange} spins on. */
@StatsTable
enum Spun {
  @TimeVal
  TIME
}
