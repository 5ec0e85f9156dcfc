package dev.xstats.it.programs.sweep;

import dev.xstats.annotations.Counter;
import dev.xstats.annotations.Gauge;
import dev.xstats.annotations.IntVal;
import dev.xstats.annotations.StatsTable;
import dev.xstats.annotations.TimeVal;
import java.time.DayOfWeek;

/** A row for each way in which a probe stores its event. */
@StatsTable(instances = true)
enum Swept {
  @Counter
  COUNT,
  @Counter(by = DayOfWeek.class)
  LABELLED,
  @Counter
  OF_INSTANCE,
  @IntVal
  VALUE,
  @IntVal(percentiles = true)
  BUCKETS,
  @TimeVal
  TIMER,
  @TimeVal(sampleEvery = 2)
  SAMPLED,
  @Gauge
  LEVEL
}
