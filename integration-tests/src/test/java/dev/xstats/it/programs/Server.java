package dev.xstats.it.programs;

import dev.xstats.annotations.Counter;
import dev.xstats.annotations.Gauge;
import dev.xstats.annotations.IntVal;
import dev.xstats.annotations.StatKind;
import dev.xstats.annotations.StatsTable;
import dev.xstats.annotations.TimeVal;
import dev.xstats.annotations.Total;

/** A table with every kind of row and every option. */
@StatsTable(instances = true)
@Total(category = 'M', kind = StatKind.GAUGE, label = "held")
@Total(category = 'T', kind = StatKind.TIME_VAL, label = "waits")
public enum Server {
  @Counter(category = 'A', unit = "bytes")
  SENT,
  @Counter(category = 'A', by = Op.class)
  REQUEST,
  @IntVal(category = 'P', desc = "sz", unit = "bytes", percentiles = true, peer = true)
  SIZE,
  @IntVal(category = 'P', by = Op.class, percentiles = true, peer = true)
  ROWS,
  @IntVal(category = 'P')
  DEPTH,
  @TimeVal(category = 'T', percentiles = true)
  LATENCY,
  @TimeVal(category = 'T', sampleEvery = 64)
  LOOKUP,
  @TimeVal(category = 'T', sampleEvery = 8, by = Op.class, percentiles = true)
  SERVE,
  @Gauge(category = 'M', unit = "bytes")
  BUFFER,
  @Gauge(category = 'M', by = Op.class)
  IN_FLIGHT
}
