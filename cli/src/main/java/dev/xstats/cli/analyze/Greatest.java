package dev.xstats.cli.analyze;

import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/** Keeps the greatest of the things that it is offered. Of equals, it keeps the first. */
final class Greatest<T> {
  private final int limit;
  private final Comparator<T> order;
  private final PriorityQueue<T> kept;
  private long offered;

  Greatest(int limit, Comparator<T> order) {
    this.limit = limit;
    this.order = order;
    kept = new PriorityQueue<>(order);
  }

  void offer(T thing) {
    offered++;
    if (kept.size() < limit) {
      kept.add(thing);
    } else if (order.compare(thing, kept.element()) > 0) {
      kept.remove();
      kept.add(thing);
    }
  }

  long offered() {
    return offered;
  }

  List<T> greatestFirst() {
    return kept.stream().sorted(order.reversed()).toList();
  }
}
