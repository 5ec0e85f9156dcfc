package dev.xstats.benchmarks;

import dev.xstats.annotations.Counter;
import dev.xstats.annotations.Gauge;
import dev.xstats.annotations.IntVal;
import dev.xstats.annotations.StatsTable;
import dev.xstats.annotations.TimeVal;
import java.util.concurrent.TimeUnit;

/** What each rank of {@link SummaryOfRanks} reports. */
@StatsTable(instances = true)
enum Ranked {
  @Counter(by = TimeUnit.class)
  CALL,
  @IntVal(percentiles = true)
  SEND,
  @TimeVal(percentiles = true)
  WAIT,
  @Gauge
  BUFFER
}
