package dev.xstats.stats;

/** Where the figures of a row are, for a reader that the program hands the row to. */
public interface RowAddress {
  /** The row's table. */
  LiveTable liveTable();

  /** The row's position in it. */
  int index();
}
