package dev.xstats.cli.model;

import java.util.Locale;

/** What a span stands for. */
public enum SpanKind {
  /** A profiled method or region, or a Projections entry. */
  CALL,
  TASK,
  IDLE,
  /** Waiting for the timeline's own writer. */
  PAUSE,
  PACK,
  UNPACK,
  TIMER,
  /** A user span, bracketed note or function of Projections. */
  USER;

  /** The word for it in reports and exports. */
  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
