package dev.xstats.stats;

import dev.xstats.host.ThreadRecord;
import dev.xstats.host.ThreadRecords;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * The cells that one thread writes to while it is watched. A watched thread never shares a stripe,
 * and a cell keeps its figures when it is retired, so these hold all its events and no others.
 */
public final class ThreadCells {
  private static volatile ThreadCells[] open = {};

  private final ThreadRecord thread = ThreadRecords.current();
  private final Queue<Cell> cells = new ConcurrentLinkedQueue<>();

  private ThreadCells() {}

  /** Starts watching the current thread; the caller adds the cells that it has already. */
  static synchronized ThreadCells watch() {
    ThreadCells added = new ThreadCells();
    ThreadCells[] more = Arrays.copyOf(open, open.length + 1);
    more[open.length] = added;
    open = more;
    return added;
  }

  /** Stops watching. */
  void close() {
    synchronized (ThreadCells.class) {
      open = Arrays.stream(open).filter(other -> other != this).toArray(ThreadCells[]::new);
    }
  }

  /** Whether the current thread is being watched. */
  public static boolean isWatched() {
    for (ThreadCells watch : open) {
      if (watch.thread.isOf(Thread.currentThread())) {
        return true;
      }
    }
    return false;
  }

  /** Notes a new cell of the current thread. */
  static void noteNew(Cell cell) {
    for (ThreadCells watch : open) {
      if (watch.thread.isOf(Thread.currentThread())) {
        watch.add(cell);
      }
    }
  }

  void add(Cell cell) {
    cells.add(cell);
  }

  boolean has(Cell cell) {
    return cell.thread == thread;
  }

  List<Cell> of(Layout table) {
    return cells.stream().filter(cell -> cell.hasLayout(table)).toList();
  }
}
