package dev.xstats.metrics;

import dev.xstats.model.Reading;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The instances that have the same labels, which is usually one. They add to one set of series,
 * which keeps what those that closed had shown. Else an instance that is opened again between two
 * scrapes would start its counters afresh, and the scraper could not tell.
 */
final class InstanceGroup {
  final SeriesSet seriesSet;
  private final RowParts parts;

  /** By the instance's id, its last reading; null before the first. */
  private final Map<Long, Reading @Nullable []> members = new HashMap<>();

  /** What those that have left had shown; null if none of them was ever read. */
  private Reading @Nullable [] carried;

  InstanceGroup(RowParts parts, Map<String, String> labels) {
    this.parts = parts;
    seriesSet = new SeriesSet(labels, figure -> true);
  }

  void join(long id) {
    members.put(id, null);
  }

  void update(long id, Reading[] readings) {
    members.put(id, readings);
  }

  boolean hasRead(long id) {
    return members.get(id) != null;
  }

  void leave(long id) {
    Reading[] last = members.remove(id);
    if (last != null) {
      carried = carried == null ? parts.blank() : carried;
      parts.addTotals(carried, last);
    }
  }

  boolean isEmpty() {
    return members.isEmpty();
  }

  /** Adds to {@code totals} what those that have left had shown. */
  void addCarriedTo(Reading[] totals) {
    if (carried != null) {
      parts.addTotals(totals, carried);
    }
  }

  /** Sets its shares. */
  void read() {
    Reading[] sum = carried == null ? parts.blank() : carried.clone();
    for (Reading[] member : members.values()) {
      for (int part = 0; member != null && part < sum.length; part++) {
        sum[part] = sum[part].plus(member[part]);
      }
    }
    seriesSet.read(sum);
  }
}
