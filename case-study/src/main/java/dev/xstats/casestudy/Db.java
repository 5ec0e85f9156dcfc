package dev.xstats.casestudy;

import dev.xstats.annotations.Counter;
import dev.xstats.annotations.IntVal;
import dev.xstats.annotations.StatCategory;
import dev.xstats.annotations.StatsTable;
import dev.xstats.annotations.TimeVal;

/** What the database's callers see. */
@StatsTable
@StatCategory(letter = 'W', name = "writes")
@StatCategory(letter = 'R', name = "reads")
enum Db {
  /** A put, from call to return. */
  @TimeVal(category = 'W', percentiles = true)
  PUT,
  /** The size of a put's key and value. */
  @IntVal(category = 'W', unit = "bytes")
  PUT_SIZE,
  /** A get, from call to return. */
  @TimeVal(category = 'R', percentiles = true)
  GET,
  /** A get that found nothing. */
  @Counter(category = 'R')
  MISS
}
