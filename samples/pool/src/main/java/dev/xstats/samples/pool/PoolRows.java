package dev.xstats.samples.pool;

import dev.xstats.annotations.Counter;
import dev.xstats.annotations.Gauge;
import dev.xstats.annotations.StatCategory;
import dev.xstats.annotations.StatsTable;
import dev.xstats.annotations.TimeVal;

/** What pools count. Only the waits, which cost two reads of the clock, are left to the mask. */
@StatsTable(className = "PoolStats", instances = true, alwaysOn = "@borrow,@create")
@StatCategory(letter = 'B', name = "borrow")
@StatCategory(letter = 'C', name = "create")
@StatCategory(letter = 'W', name = "wait")
enum PoolRows {
  /** An object was lent. */
  @Counter(category = 'B')
  BORROW,
  /** The objects that are out now. */
  @Gauge(category = 'B')
  ACTIVE,
  /** An object was made, since none was idle. */
  @Counter(category = 'C')
  CREATE,
  /** How long a borrower waited for its turn. */
  @TimeVal(category = 'W')
  WAIT
}
