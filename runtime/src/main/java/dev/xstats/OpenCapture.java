package dev.xstats;

import dev.xstats.lifecycle.Launcher;
import dev.xstats.stats.CaptureState;
import dev.xstats.stats.TableRegistry;
import org.jspecify.annotations.Nullable;

/** A capture: a hold on every letter, and where each table stood. */
final class OpenCapture implements Capture {
  private final TableRegistry tables = Launcher.engine().tables();
  private final Runnable release = tables.holdAll();
  private final CaptureState state;
  private @Nullable Snapshot ended;

  /** Starts a capture of all threads, or of the current one. */
  OpenCapture(boolean thisThreadOnly) {
    state = tables.startCapture(thisThreadOnly);
  }

  private Snapshot figures(boolean end) {
    tables.askGauges();
    synchronized (this) {
      if (ended != null) {
        return ended;
      }
      Snapshot now = new SnapshotView(tables.read(state));
      if (end) {
        ended = now;
        release.run();
        state.close();
      }
      return now;
    }
  }

  @Override
  public StatValue get(StatRow row) {
    return figures(false).get(row);
  }

  @Override
  public StatValue get(String table, String row) {
    return figures(false).get(table, row);
  }

  @Override
  public void close() {
    figures(true);
  }

  @Override
  public String toString() {
    return figures(false).toString();
  }
}
