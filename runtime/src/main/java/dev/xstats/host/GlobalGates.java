package dev.xstats.host;

/** The gates that belong to no table. */
public final class GlobalGates {
  /** For {@code Trace.printf} and {@code Trace.message}. */
  public static final Gate TRACE = new Gate();

  /** For {@code Trace.statsPrintf}. */
  public static final Gate STATS = new Gate();

  /** For woven calls of {@code CallerLine} methods. */
  public static final Gate CALLER_LINES = new Gate();

  /** For {@code Profile.value}. */
  public static final Gate PROFILE_VALUES = new Gate();

  /** Open while there is a timeline, to the letters of the trace mask. */
  public static final Gate TIMELINE = new Gate();

  private GlobalGates() {}

  /** Makes the gates, if that has not been done. */
  public static void initialize() {}
}
