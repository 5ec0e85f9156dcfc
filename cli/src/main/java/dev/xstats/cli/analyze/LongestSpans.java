package dev.xstats.cli.analyze;

import dev.xstats.cli.model.DownsampledTimeline.Span;
import java.util.List;
import java.util.PriorityQueue;

/** Keeps the longest of the spans that it is offered. */
final class LongestSpans {
  private final int limit;
  private final PriorityQueue<Span> kept = new PriorityQueue<>(Span.SHORTEST_FIRST);
  private long offered;

  LongestSpans(int limit) {
    this.limit = limit;
  }

  void offer(Span span) {
    offered++;
    if (kept.size() < limit) {
      kept.add(span);
    } else if (span.length() > kept.element().length()) {
      kept.remove();
      kept.add(span);
    }
  }

  long offered() {
    return offered;
  }

  List<Span> longestFirst() {
    return kept.stream().sorted(Span.SHORTEST_FIRST.reversed()).toList();
  }
}
