package dev.xstats.cli.export;

import dev.xstats.cli.model.TimelineListener;
import java.io.Closeable;
import java.io.IOException;

/**
 * Writes a timeline in another format during the second pass. Its methods may throw
 * UncheckedIOException.
 */
public interface TimelineExport extends TimelineListener, Closeable {
  /** Completes the output, after the last event. */
  void finish() throws IOException;
}
