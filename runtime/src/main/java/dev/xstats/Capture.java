package dev.xstats;

import java.util.function.Supplier;

/**
 * What has been recorded since {@link XStats#capture} or {@link XStats#captureThread}, whatever
 * resets lie between. The minimum and maximum are those of its own events. A gauge gives its level,
 * and its high-water mark since the start. {@code toString()} gives the text summary. Only XStats
 * implements this interface, and later releases may add to it.
 */
public interface Capture extends AutoCloseable {
  /** A row's figures up to now or, once this is closed, up to then. */
  StatValue get(StatRow row);

  /** A row's figures, for a table that was compiled with {@code -Axstats.optional=true}. */
  default StatValue get(Supplier<StatRow> row) {
    return get(row.get());
  }

  /** A row's figures, by the simple or qualified name of its table and its own name. */
  StatValue get(String table, String row);

  /** Ends the capture, and leaves the statistics to the mask again. A second call does nothing. */
  @Override
  void close();
}
