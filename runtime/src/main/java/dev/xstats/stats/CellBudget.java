package dev.xstats.stats;

import java.util.concurrent.atomic.AtomicLong;

/**
 * How many more cells the instances of one table may have, beyond the few that each is sure of.
 * Without it their memory would be the product of instances and threads.
 */
final class CellBudget {
  private static final int SHARE_OF_HEAP = 16;

  private final AtomicLong left;

  CellBudget(long cells) {
    left = new AtomicLong(cells);
  }

  static CellBudget of(Layout layout) {
    return new CellBudget(Runtime.getRuntime().maxMemory() / SHARE_OF_HEAP / layout.cellBytes());
  }

  /** Threads that ask at once may overdraw it by a cell each. */
  boolean hasRoom() {
    return left.get() > 0;
  }

  void charge(Cell cell) {
    cell.charged = true;
    left.decrementAndGet();
  }

  void refund(Cell cell) {
    if (cell.charged) {
      cell.charged = false;
      left.incrementAndGet();
    }
  }
}
