package dev.xstats.cli.model;

/** An event line that carries a figure. */
public record TraceEvent(
    Dialect dialect,
    ThreadId thread,
    Position position,
    char letter,
    String name,
    Shape shape,
    double value,
    long peer) {
  public static final long NO_PEER = Long.MIN_VALUE;

  /** The form of the event's message. */
  public enum Shape {
    /** {@code NAME}: a counter that grew by 1. */
    BARE,
    /** {@code NAME: description = 8}. */
    NUMBER,
    /** {@code NAME: description = 0.010us}. */
    TIME,
    /** Free text about a get, a put or a barrier, with a number after its first colon. */
    TEXT
  }
}
