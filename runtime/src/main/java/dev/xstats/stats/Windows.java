package dev.xstats.stats;

/**
 * Lets the program and the bridges each have extremes of their own, though a cell keeps only one
 * pair. The program restarts that pair to begin a new period or a capture, and a bridge to begin a
 * new window for the recent maximum. The extremes that a restart takes from the cells are kept here
 * for whoever is not done with them.
 */
final class Windows {
  private final Selection all;

  /** The extremes of the periods that have ended. */
  private final Extremes earlier;

  /** The extremes that restarts have taken from the cells since the last reset. */
  private Extremes period;

  /** The extremes that restarts have taken from the cells in the current window. */
  private Extremes latest;

  /** The extremes of the window before the current one. */
  private Extremes previous;

  Windows(Selection all) {
    this.all = all;
    earlier = new Extremes(all);
    period = new Extremes(all);
    latest = new Extremes(all);
    previous = new Extremes(all);
  }

  /** Gives a reading of the cells the extremes since the last reset. */
  Tallies sinceReset(Tallies cells) {
    period.widen(cells);
    return cells;
  }

  /** Gives a reading with the extremes since the last reset those since the start. */
  Tallies sinceStart(Tallies sinceReset) {
    earlier.widen(sinceReset);
    return sinceReset;
  }

  /** Keeps the extremes of a reading that restarted them, and ended no period or window. */
  Tallies keep(Tallies last) {
    period.include(last);
    latest.include(last);
    return last;
  }

  /** Starts a new period, and gives the reading that ended the last one that period's extremes. */
  Tallies reset(Tallies last) {
    latest.include(last);
    period.widen(last);
    earlier.include(last);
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
    keep(last);
    previous = latest;
    latest = new Extremes(all);
    return recent(last);
  }

  /** Takes over the extremes of an instance that is closed. */
  void adopt(Windows closed) {
    earlier.include(closed.earlier);
    period.include(closed.period);
    latest.include(closed.latest);
    previous.include(closed.previous);
  }
}
