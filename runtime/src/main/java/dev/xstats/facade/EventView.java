package dev.xstats.facade;

import dev.xstats.SourceLine;
import dev.xstats.TraceEvent;
import java.util.Optional;

/** A trace event as users see it. */
record EventView(
    int rank,
    long threadId,
    long nanos,
    char category,
    Optional<SourceLine> sourceLine,
    Optional<String> table,
    Optional<String> row,
    Optional<String> label,
    Optional<String> instance,
    long value,
    String message,
    String line)
    implements TraceEvent {
  @Override
  public String toString() {
    return line;
  }
}
