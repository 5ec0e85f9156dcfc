package dev.xstats.cli.analyze;

import dev.xstats.cli.model.Position;
import org.jspecify.annotations.Nullable;

/** Identifies a row of the trace report within its table. */
record RowKey(Position position, String type, long peer) {
  private static final long SPREAD = 0x9E3779B97F4A7C15L;

  // Written out because every event looks one up, and a record's own are slow until fully compiled.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof RowKey key
        && peer == key.peer
        && position.line() == key.position.line()
        && position.file().equals(key.position.file())
        && type.equals(key.type);
  }

  @Override
  public int hashCode() {
    // A large odd factor keeps Client1:40 and Client2:9 apart.
    long hash = position.file().hashCode();
    hash = hash * SPREAD + position.line();
    hash = hash * SPREAD + type.hashCode();
    return Long.hashCode((hash * SPREAD + peer) * SPREAD);
  }
}
