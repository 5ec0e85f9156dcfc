package dev.xstats.event;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Numbers the few things that many events refer to, from 1. */
final class NameTable<T> {
  /** Stands for nothing, and for whatever came after the limit. */
  static final int NONE = 0;

  private final int limit;
  private final Map<T, Integer> ids = new ConcurrentHashMap<>();
  private final List<T> entries = new ArrayList<>();

  NameTable(int limit) {
    this.limit = limit;
  }

  int idOf(T entry) {
    Integer id = ids.get(entry);
    return id != null ? id : add(entry);
  }

  private synchronized int add(T entry) {
    if (!ids.containsKey(entry) && entries.size() < limit) {
      entries.add(entry);
      ids.put(entry, entries.size());
    }
    return ids.getOrDefault(entry, NONE);
  }

  synchronized T get(int id) {
    return entries.get(id - 1);
  }
}
