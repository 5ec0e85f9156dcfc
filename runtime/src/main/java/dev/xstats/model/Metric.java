package dev.xstats.model;

/** What a profile measures. */
public enum Metric {
  /** Nanoseconds on the clock. */
  TIME("TIME", 3),
  /** Nanoseconds for which the thread ran. */
  CPU("CPU_TIME", 3),
  /** Bytes that the thread allocated. */
  ALLOC("ALLOCATED_BYTES", 0);

  private final String tauName;
  private final int decimals;

  Metric(String tauName, int decimals) {
    this.tauName = tauName;
    this.decimals = decimals;
  }

  /**
   * The metric's name in files. TAU's readers take one that holds {@code TIME} for microseconds.
   */
  public String tauName() {
    return tauName;
  }

  /** How many places a reading's decimal point moves to the left in files. */
  public int decimals() {
    return decimals;
  }
}
