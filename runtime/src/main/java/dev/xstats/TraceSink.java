package dev.xstats;

import java.io.IOException;

/**
 * Receives trace events, on a thread of XStats and from one thread at a time. The events of one
 * thread come in order. An event for which the sink throws is counted as dropped, and so are those
 * that come while it has been blocked for over 2 s, and any that it traces itself.
 */
@FunctionalInterface
public interface TraceSink {
  /** Takes one event. */
  void accept(TraceEvent event) throws IOException;

  /** Writes out whatever the sink holds; called by {@link XStats#flush}, by dumps and at exit. */
  default void flush() throws IOException {}
}
