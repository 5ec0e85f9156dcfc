package dev.xstats.benchmarks;

import dev.xstats.annotations.Counter;
import dev.xstats.annotations.IntVal;
import dev.xstats.annotations.StatsTable;
import dev.xstats.annotations.TimeVal;

/** The rows under test. The benchmarks run with {@code X} masked off. */
@StatsTable
enum Probes {
  @Counter
  COUNT_A,
  @Counter
  COUNT_B,
  @Counter
  COUNT_C,
  @Counter
  COUNT_D,
  @IntVal
  VALUE_A,
  @IntVal
  VALUE_B,
  @IntVal
  VALUE_C,
  @IntVal
  VALUE_D,
  @TimeVal
  TIME,
  @Counter(category = 'X')
  MASKED_COUNT,
  @IntVal(category = 'X')
  MASKED_VALUE,
  @TimeVal(category = 'X')
  MASKED_TIME
}
