package dev.xstats.task;

/** The run of a watched task, from its beginning. */
final class Slice {
  final Ledger ledger;
  final Nest nest;
  long mark;

  /** The period in which it began, or 0. */
  int periodId;

  long wall;

  /** By the clock of the levels. */
  long time;

  Slice(Ledger ledger, Nest nest) {
    this.ledger = ledger;
    this.nest = nest;
  }
}
