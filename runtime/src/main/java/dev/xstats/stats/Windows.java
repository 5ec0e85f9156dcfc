package dev.xstats.stats;

/**
 * Lets the program and the bridges each have extremes of their own, though a cell keeps only one
 * pair. Either may restart that pair: the program to begin a new period, a bridge to begin a new
 * window for the recent maximum. The extremes that a restart takes from the cells are kept here for
 * whichever of the two is not done with them.
 */
final class Windows {
  private final Selection all;

  /** The extremes that new windows have taken from the cells since the last reset. */
  private Extremes period;

  /** The extremes that resets have taken from the cells in the current window. */
  private Extremes latest;

  /** The extremes of the window before the current one. */
  private Extremes previous;

  Windows(Selection all) {
    this.all = all;
    period = new Extremes(all);
    latest = new Extremes(all);
    previous = new Extremes(all);
  }

  /** Gives a reading of the cells the extremes since the last reset. */
  Tallies sinceReset(Tallies cells) {
    period.widen(cells);
    return cells;
  }

  /** Starts a new period, and gives the reading that ended the last one that period's extremes. */
  Tallies reset(Tallies last) {
    latest.include(last);
    period.widen(last);
    period = new Extremes(all);
    return last;
  }

  /** Gives a reading of the cells the extremes of the current window and the one before it. */
  Tallies recent(Tallies cells) {
    latest.widen(cells);
    previous.widen(cells);
    return cells;
  }

  /** Starts a new window for the recent maximum, and returns the extremes of the last. */
  Tallies startWindow(Tallies last) {
    period.include(last);
    latest.include(last);
    previous = latest;
    latest = new Extremes(all);
    return recent(last);
  }

  /** Takes over the extremes of an instance that is closed. */
  void adopt(Windows closed) {
    period.include(closed.period);
    latest.include(closed.latest);
    previous.include(closed.previous);
  }
}
