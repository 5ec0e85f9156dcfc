package dev.xstats.stats;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * What an open capture keeps of each table: where it started, and the extremes that have been taken
 * from the cells since, by resets, bridges and other captures.
 */
public final class CaptureState {
  private static final List<CaptureState> OPEN = new CopyOnWriteArrayList<>();

  /** One table's share. It is used under that table's lock. */
  static final class OfTable {
    /** Null, as is {@link #switches}, if the table was loaded after the capture started. */
    @Nullable Tallies baseline;

    long @Nullable [] switches;
    Extremes taken;

    private OfTable(Layout table) {
      taken = new Extremes(table.all);
    }
  }

  /** Null if it is of all threads. */
  final @Nullable ThreadCells thread;

  @GuardedBy("this")
  private final Map<Layout, OfTable> tables = new WeakHashMap<>();

  private CaptureState(@Nullable ThreadCells thread) {
    this.thread = thread;
  }

  static CaptureState open(@Nullable ThreadCells thread) {
    CaptureState capture = new CaptureState(thread);
    OPEN.add(capture);
    return capture;
  }

  /** Stops keeping anything. */
  public void close() {
    OPEN.remove(this);
    if (thread != null) {
      thread.close();
    }
  }

  synchronized OfTable of(Layout table) {
    return tables.computeIfAbsent(table, OfTable::new);
  }

  /** The open captures of the one thread that writes to a cell. */
  static List<CaptureState> ofWriter(Cell cell) {
    return OPEN.isEmpty()
        ? List.of()
        : OPEN.stream().filter(each -> each.thread != null && each.thread.has(cell)).toList();
  }

  /** Gives the captures of all threads the extremes that a restart has taken from a store. */
  static void keepForAllThreads(Layout table, Tallies taken) {
    for (CaptureState capture : OPEN) {
      if (capture.thread == null) {
        capture.of(table).taken.include(taken);
      }
    }
  }
}
