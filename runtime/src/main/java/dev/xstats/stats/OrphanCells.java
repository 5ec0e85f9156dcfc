package dev.xstats.stats;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** The cells of closed instances whose writers may yet be in a probe. */
final class OrphanCells {
  private final Map<Long, List<Cell>> byOwnerId = new HashMap<>();
  private final AtomicInteger size = new AtomicInteger();

  /** Needs no lock. */
  int size() {
    return size.get();
  }

  void add(Cell cell) {
    byOwnerId.computeIfAbsent(cell.ownerId(), id -> new ArrayList<>()).add(cell);
    size.incrementAndGet();
  }

  List<Cell> all() {
    List<Cell> cells = new ArrayList<>(size());
    for (List<Cell> owned : byOwnerId.values()) {
      cells.addAll(owned);
    }
    return cells;
  }

  List<Cell> withOwnerId(long id) {
    return byOwnerId.getOrDefault(id, List.of());
  }

  void removeRetired(long ownerId) {
    List<Cell> owned = byOwnerId.get(ownerId);
    if (owned != null) {
      int before = owned.size();
      owned.removeIf(cell -> cell.retired);
      size.addAndGet(owned.size() - before);
      if (owned.isEmpty()) {
        byOwnerId.remove(ownerId);
      }
    }
  }

  void removeRetired() {
    for (long ownerId : List.copyOf(byOwnerId.keySet())) {
      removeRetired(ownerId);
    }
  }
}
