package dev.xstats.output;

import dev.xstats.event.EventCursor;
import dev.xstats.event.EventRecords;
import java.util.LinkedHashMap;
import java.util.Map;

/** The annotations that each thread has sent ahead of the event that they belong to. */
final class PendingAnnotations {
  /** Bounds what is left behind where that event was dropped. */
  private static final int MOST_THREADS = 1024;

  private record Pending(long owner, Map<String, Object> values) {}

  private final Map<Long, Pending> byThread = new LinkedHashMap<>();

  void add(EventCursor event) {
    Pending pending = byThread.get(event.thread());
    if (pending == null || pending.owner != event.value()) {
      if (byThread.size() == MOST_THREADS) {
        byThread.remove(byThread.keySet().iterator().next());
      }
      pending = new Pending(event.value(), new LinkedHashMap<>());
      byThread.put(event.thread(), pending);
    }
    Object value =
        switch (event.kind()) {
          case EventRecords.LONG_ANNOTATION -> Long.valueOf(event.number());
          case EventRecords.DOUBLE_ANNOTATION ->
              Double.valueOf(Double.longBitsToDouble(event.number()));
          default -> String.valueOf(event.instance());
        };
    String key = event.key();
    if (event.category() == EventRecords.NO_LETTER) {
      // A stack comes line by line.
      pending.values.merge(key, value, (lines, line) -> lines + "\n" + line);
    } else {
      pending.values.put(
          key.isEmpty() || PerfettoFormat.RESERVED.contains(key) ? key + "_" : key, value);
    }
  }

  /** Removes and returns those of an event. */
  Map<String, Object> take(EventCursor event) {
    Pending pending = byThread.isEmpty() ? null : byThread.remove(event.thread());
    return pending != null && pending.owner == event.value() ? pending.values : Map.of();
  }
}
