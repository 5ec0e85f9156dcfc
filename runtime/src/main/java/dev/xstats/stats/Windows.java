package dev.xstats.stats;

/**
 * Lets the program and the bridges each have extremes of their own, though a cell keeps only one
 * pair. Either may <i>cut</i> the cells, which starts that pair afresh: the program to reset, a
 * bridge to let old values age. What a cut takes from the cells is kept here for whoever is not
 * done with it. Guarded by the store.
 */
final class Windows {
  private final Selection all;

  /** What bridges have cut since the last reset. */
  private Extremes period;

  /** What resets have cut since the last turn. */
  private Extremes latest;

  /** All that lay between the last two turns. */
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

  /** The same for a cut, which ends the period. */
  Tallies reset(Tallies cut) {
    latest.include(cut);
    period.widen(cut);
    period = new Extremes(all);
    return cut;
  }

  /** Gives a reading of the cells the extremes since the last turn but one. */
  Tallies recent(Tallies cells) {
    latest.widen(cells);
    previous.widen(cells);
    return cells;
  }

  /** The same for a cut, which is a turn. */
  Tallies turn(Tallies cut) {
    period.include(cut);
    latest.include(cut);
    previous = latest;
    latest = new Extremes(all);
    return recent(cut);
  }

  /** Takes over those of an instance that is closed. */
  void adopt(Windows closed) {
    period.include(closed.period);
    latest.include(closed.latest);
    previous.include(closed.previous);
  }
}
