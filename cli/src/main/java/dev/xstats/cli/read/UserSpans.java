package dev.xstats.cli.read;

import static dev.xstats.cli.model.EventDetails.NONE;

import dev.xstats.cli.model.HeapBudget;
import dev.xstats.cli.model.SpanName;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Joins the two records of each span in a Projections log that is not on the stack. */
final class UserSpans {
  private static final int OPEN_SPAN_BYTES = 256;

  /** What a beginning and its end have in common. */
  record Key(SpanName name, boolean isFunction, int id) {}

  private record PairStart(int id, int event, long time) {}

  private final ThreadEmitter thread;
  private final HeapBudget budget;
  private final Map<Key, Deque<Long>> open = new LinkedHashMap<>();
  private @Nullable PairStart pairStart;

  UserSpans(ThreadEmitter thread, HeapBudget budget) {
    this.thread = thread;
    this.budget = budget;
  }

  /** Takes one of the two records of a user-event pair, which are alike and follow each other. */
  void halfOfPair(SpanName name, int id, int event, long time) {
    if (pairStart != null && pairStart.id() == id && pairStart.event() == event) {
      thread.overlap(pairStart.time(), time, true, name, NONE);
      pairStart = null;
    } else {
      pairStart = new PairStart(id, event, time);
    }
  }

  /**
   * Begins or ends a span. A function's end closes its newest call, but a user span's end closes
   * the oldest.
   */
  void beginOrEnd(Key key, boolean begins, long time) {
    if (begins) {
      budget.take(OPEN_SPAN_BYTES);
      open.computeIfAbsent(key, absent -> new ArrayDeque<>(1)).add(thread.reach(time));
      return;
    }
    Deque<Long> starts = open.get(key);
    if (starts == null) {
      return;
    }
    long start = key.isFunction() ? starts.removeLast() : starts.remove();
    budget.giveBack(OPEN_SPAN_BYTES);
    if (starts.isEmpty()) {
      open.remove(key);
    }
    thread.overlap(start, time, true, key.name(), NONE);
  }

  /** Ends the spans that are still open, as having lasted until {@code end}. */
  void close(long end) {
    open.forEach(
        (key, starts) -> {
          starts.forEach(start -> thread.overlap(start, end, false, key.name(), NONE));
          budget.giveBack((long) starts.size() * OPEN_SPAN_BYTES);
        });
  }
}
