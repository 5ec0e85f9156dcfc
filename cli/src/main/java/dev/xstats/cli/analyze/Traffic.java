package dev.xstats.cli.analyze;

import dev.xstats.cli.model.TraceEvent;
import dev.xstats.cli.model.Unit;
import org.jspecify.annotations.Nullable;

/** The reports of gasnet_trace, in the order in which they are printed. */
public enum Traffic {
  GET(Unit.BYTES),
  PUT(Unit.BYTES),
  BARRIER(Unit.MICROSECONDS);

  private final Unit unit;

  Traffic(Unit unit) {
    this.unit = unit;
  }

  Unit unit() {
    return unit;
  }

  /** The report that an event belongs in, if any. */
  static @Nullable Traffic of(TraceEvent event) {
    if (event.shape() == TraceEvent.Shape.BARE || "HPGB".indexOf(event.letter()) < 0) {
      return null;
    }
    String name = event.name();
    if (name.startsWith("PUT")) {
      return PUT;
    }
    if (name.startsWith("GET")) {
      return GET;
    }
    return name.startsWith("BARRIER") ? BARRIER : null;
  }

  /** The TYPE column for an event of this report, or null for a barrier line that is no wait. */
  @Nullable String typeOf(String name) {
    if (this != BARRIER) {
      return name.endsWith("_LOCAL") ? "LOCAL" : "GLOBAL";
    }
    // The usual two are spelled out to spare each event a new string.
    if (name.equals("BARRIER_WAIT")) {
      return "WAIT";
    }
    if (name.equals("BARRIER_NOTIFYWAIT")) {
      return "NOTIFYWAIT";
    }
    String type = name.substring((name.startsWith("BARRIER_") ? "BARRIER_" : "BARRIER").length());
    return type.startsWith("WAIT") || type.startsWith("NOTIFYWAIT") ? type : null;
  }
}
