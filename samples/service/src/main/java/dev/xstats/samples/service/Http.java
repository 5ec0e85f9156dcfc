package dev.xstats.samples.service;

import dev.xstats.annotations.Counter;
import dev.xstats.annotations.Gauge;
import dev.xstats.annotations.IntVal;
import dev.xstats.annotations.StatsTable;
import dev.xstats.annotations.TimeVal;

/** The service's rows. Scrapes are not counted. */
@StatsTable
enum Http {
  @TimeVal(category = 'R', desc = "time to answer", by = Route.class, percentiles = true)
  REQUEST,
  @IntVal(category = 'R', desc = "body", unit = "bytes", percentiles = true)
  RESPONSE,
  @Gauge(category = 'R', desc = "requests")
  IN_FLIGHT,
  @Counter(category = 'E', desc = "requests")
  REFUSED
}
