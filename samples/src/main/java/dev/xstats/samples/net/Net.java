package dev.xstats.samples.net;

import dev.xstats.annotations.Counter;
import dev.xstats.annotations.IntVal;
import dev.xstats.annotations.StatCategory;
import dev.xstats.annotations.StatKind;
import dev.xstats.annotations.StatsTable;
import dev.xstats.annotations.TimeVal;
import dev.xstats.annotations.Total;

/** The layer's statistics, from which javac generates {@code NetStats}. */
@StatsTable
@StatCategory(letter = 'G', name = "gets")
@StatCategory(letter = 'P', name = "puts")
@StatCategory(letter = 'S', name = "sync")
@StatCategory(letter = 'B', name = "barriers")
@StatCategory(letter = 'A', name = "active messages")
@StatCategory(letter = 'X', name = "polling")
@Total(category = 'G', kind = StatKind.INT_VAL, label = "gets")
@Total(category = 'P', kind = StatKind.INT_VAL, label = "puts")
@Total(
    category = 'S',
    kind = StatKind.INT_VAL,
    label = "try sync. calls",
    rate = "try success rate")
@Total(category = 'S', kind = StatKind.TIME_VAL, label = "wait sync. calls")
@Total(category = 'A', kind = StatKind.COUNTER, label = "AM's")
enum Net {
  /** Bytes read from another node. */
  @IntVal(category = 'G', desc = "sz", peer = true)
  GET,
  /** Bytes read from this node. */
  @IntVal(category = 'G', desc = "sz")
  GET_LOCAL,
  /** Bytes written to another node. */
  @IntVal(category = 'P', desc = "sz", peer = true)
  PUT,
  /** Bytes written to this node. */
  @IntVal(category = 'P', desc = "sz")
  PUT_LOCAL,
  /** 1 for a test that found every transfer finished, else 0. */
  @IntVal(category = 'S', desc = "success")
  TRY_SYNC,
  /** Time spent waiting for transfers. */
  @TimeVal(category = 'S', desc = "waittime")
  WAIT_SYNC,
  /** Time spent waiting for the other nodes. */
  @TimeVal(category = 'B', desc = "waittime")
  BARRIER_WAIT,
  /** Requests sent. */
  @Counter(category = 'A')
  AM_REQUEST,
  /** Replies sent. */
  @Counter(category = 'A')
  AM_REPLY,
  /** Looks for incoming messages. */
  @Counter(category = 'X')
  POLL
}
