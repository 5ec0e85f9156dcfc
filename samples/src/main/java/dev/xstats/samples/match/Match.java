package dev.xstats.samples.match;

import dev.xstats.annotations.Counter;
import dev.xstats.annotations.Gauge;
import dev.xstats.annotations.StatCategory;
import dev.xstats.annotations.StatsTable;

/** The statistics of {@link MatchEngine}. */
@StatsTable
@StatCategory(letter = 'M', name = "matching")
enum Match {
  /** Sends started. */
  @Counter(category = 'M')
  SENDS,
  /** Sends whose message has gone. */
  @Counter(category = 'M')
  SENDS_COMPLETE,
  /** Waits for a send that have ended. */
  @Counter(category = 'M')
  SEND_WAITS_COMPLETE,
  /** Receives started. */
  @Counter(category = 'M')
  RECVS,
  /** Waits for a receive that have ended. */
  @Counter(category = 'M')
  RECV_WAITS_COMPLETE,
  /** Messages that came before their receive. */
  @Counter(category = 'M')
  EARLY_ARRIVALS,
  /** Early arrivals that a receive has since taken. */
  @Counter(category = 'M')
  EARLY_ARRIVALS_MATCHED,
  /** Messages that found their receive waiting. */
  @Counter(category = 'M')
  LATE_ARRIVALS,
  /** Messages that overtook an earlier one of their sender. */
  @Counter(category = 'M')
  UNORDERED_MSGS,
  /** The bytes of the messages that are held for a receive, or for their turn. */
  @Gauge(category = 'M', desc = "held", unit = "bytes")
  BUFFER_MEM
}
