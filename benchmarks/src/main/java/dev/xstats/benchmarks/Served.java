package dev.xstats.benchmarks;

import dev.xstats.annotations.Counter;
import dev.xstats.annotations.IntVal;
import dev.xstats.annotations.StatsTable;
import dev.xstats.annotations.TimeVal;

/** The rows under test that have options. */
@StatsTable(instances = true)
enum Served {
  @Counter
  COUNT_A,
  @Counter
  COUNT_B,
  @Counter
  COUNT_C,
  @Counter
  COUNT_D,
  @Counter(by = Op.class)
  REQUEST,
  @IntVal(percentiles = true)
  LATENCY_A,
  @IntVal(percentiles = true)
  LATENCY_B,
  @IntVal(percentiles = true)
  LATENCY_C,
  @IntVal(percentiles = true)
  LATENCY_D,
  @TimeVal(sampleEvery = 64)
  SAMPLED
}
