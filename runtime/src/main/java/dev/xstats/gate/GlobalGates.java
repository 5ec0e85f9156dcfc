package dev.xstats.gate;

/** The gates of messages that belong to no table. */
public final class GlobalGates {
  /** For {@code Trace.printf} and {@code Trace.message}. */
  public static final Gate TRACE = new Gate();

  /** For {@code Trace.statsPrintf}. */
  public static final Gate STATS = new Gate();

  private GlobalGates() {}
}
