package dev.xstats;

import dev.xstats.lifecycle.Launcher;
import dev.xstats.model.Statistics;
import dev.xstats.stats.TableRegistry;
import dev.xstats.stats.ThreadCells;
import org.jspecify.annotations.Nullable;

/** A capture: a hold on every letter, and a reading to subtract. */
final class OpenCapture implements Capture {
  private final TableRegistry tables = Launcher.engine().tables();
  private final Runnable release = tables.holdAll();
  private final @Nullable ThreadCells thread;
  private final Statistics start;
  private @Nullable Snapshot ended;

  /** Starts a capture of all threads, or of the current one. */
  OpenCapture(boolean thisThreadOnly) {
    thread = thisThreadOnly ? tables.watchThisThread() : null;
    start = read();
  }

  private Statistics read() {
    return thread != null ? tables.read(thread) : tables.readTotals();
  }

  private Snapshot figures(boolean end) {
    tables.askGauges();
    synchronized (this) {
      if (ended != null) {
        return ended;
      }
      Snapshot now = new SnapshotView(read().minus(start));
      if (end) {
        ended = now;
        release.run();
        if (thread != null) {
          thread.close();
        }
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
