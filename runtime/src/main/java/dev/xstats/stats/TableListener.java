package dev.xstats.stats;

/** Hears of what there is to read, on the thread that caused it and under no lock of a table. */
public interface TableListener {
  /** Some letter of a table has come on for the first time, perhaps in its class's initialiser. */
  void cameOn(LiveTable table);

  /** An instance has been opened, or joined. */
  void opened(LiveTable table, LiveInstance instance);
}
