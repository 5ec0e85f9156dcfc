package dev.xstats.cli.read;

import dev.xstats.cli.model.HeapBudget;
import dev.xstats.cli.model.Notices;
import dev.xstats.cli.model.SpanKind;
import dev.xstats.cli.model.SpanName;
import dev.xstats.cli.model.TimelineListener;
import dev.xstats.cli.model.TimelineRank;
import dev.xstats.cli.model.TimelineThread;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * What the files share during one pass over a timeline: the listener, the heap budget and the span
 * names.
 */
final class TimelineContext {
  /** The heap that the reader and any listener keep for a thread until the end. */
  private static final int THREAD_BYTES = 256;

  private static final int RANK_BYTES = 1024;

  final TimelineListener listener;
  final HeapBudget budget;
  final Notices notices;

  private final Map<SpanName, SpanName> names = new HashMap<>();
  private int threads;

  private final Set<String> given = new HashSet<>();

  TimelineContext(TimelineListener listener, HeapBudget budget, Notices notices) {
    this.listener = listener;
    this.budget = budget;
    this.notices = notices;
  }

  /** Says something once, for all ranks. */
  void warnOnce(String notice) {
    if (given.add(notice)) {
      notices.add(notice);
    }
  }

  /** A context whose events and warnings are discarded, for a pass that only looks at a file. */
  static TimelineContext discarding() {
    return new TimelineContext(new TimelineListener() {}, HeapBudget.forThisHeap(), notice -> {});
  }

  TimelineRank newRank(TimelineRank rank) {
    budget.take(RANK_BYTES + HeapBudget.entryWith(rank.name() + rank.description()));
    listener.rank(rank);
    return rank;
  }

  ThreadEmitter newThread(int rank, long id, String name) {
    budget.take(THREAD_BYTES + HeapBudget.entryWith(name));
    TimelineThread thread = new TimelineThread(threads++, rank, id, name);
    listener.thread(thread);
    return new ThreadEmitter(thread, listener, budget);
  }

  /** One object for each name, however many ranks use it. */
  SpanName name(SpanKind kind, String text) {
    return names.computeIfAbsent(
        new SpanName(kind, text),
        name -> {
          budget.take(2 * HeapBudget.entryWith(text));
          return name;
        });
  }
}
