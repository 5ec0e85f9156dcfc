package dev.xstats.cli.analyze;

import dev.xstats.cli.model.HeapBudget;
import dev.xstats.cli.model.SpanKind;
import dev.xstats.cli.model.SpanName;
import dev.xstats.cli.model.SpanTotal;
import dev.xstats.cli.model.TimelineSummary.ThreadUse;
import dev.xstats.cli.model.TimelineThread;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;

/** Sums the spans of one thread. */
final class ThreadTally {
  /** The heap that the totals of one span name on one thread take. */
  static final int CELL_BYTES = 128;

  private final HeapBudget budget;
  private final long since;
  private final Map<SpanName, Cell> cells = new HashMap<>();
  private final List<Frame> stack = new ArrayList<>(0);
  private SortedMap<Integer, Long> records = Collections.emptySortedMap();
  private int idleDepth;
  private int pauseDepth;
  private long now;
  private long busy;
  private long idle;
  private long paused;

  /**
   * Makes a tally. The stack is not known before {@code since}, so earlier time counts as neither
   * busy nor self time.
   */
  ThreadTally(HeapBudget budget, long since) {
    this.budget = budget;
    this.since = since;
  }

  long clip(long time) {
    return Math.max(time, since);
  }

  void begin(long time, SpanName name, boolean continued) {
    advance(time);
    Cell cell = cell(name);
    stack.add(new Frame(cell, time, continued));
    count(name.kind(), 1);
  }

  void end(long time, boolean finished) {
    advance(time);
    Frame frame = stack.remove(stack.size() - 1);
    Cell cell = frame.cell;
    long length = time - frame.start;
    long known = clip(time) - clip(frame.start);
    if (finished) {
      // This replaces what recursive calls inside have added.
      cell.total = frame.totalBefore;
    }
    cell.add(length, known - frame.inner, finished);
    cell.latest = length;
    if (finished && frame.isContinued()) {
      cell.calls--;
      cell.latest = SpanTotal.add(length, frame.earlierPieces);
      cell.longest = Math.max(cell.longest, cell.latest);
    }
    count(cell.name.kind(), -1);
    if (!stack.isEmpty()) {
      stack.get(stack.size() - 1).inner += known;
    }
  }

  void overlap(long length, boolean finished, SpanName name) {
    cell(name).add(length, length, finished);
  }

  void setRecords(SortedMap<Integer, Long> countsByCode) {
    records = countsByCode;
  }

  List<SpanTotal> spans() {
    return cells.values().stream().map(Cell::finish).toList();
  }

  ThreadUse use(TimelineThread thread, List<SpanTotal> spans) {
    return new ThreadUse(thread, busy, idle, paused, spans, records);
  }

  private void advance(long time) {
    long passed = clip(time) - clip(now);
    now = time;
    if (pauseDepth > 0) {
      paused += passed;
    } else if (idleDepth > 0) {
      idle += passed;
    } else if (!stack.isEmpty()) {
      busy += passed;
    }
  }

  private void count(SpanKind kind, int change) {
    idleDepth += kind == SpanKind.IDLE ? change : 0;
    pauseDepth += kind == SpanKind.PAUSE ? change : 0;
  }

  private Cell cell(SpanName name) {
    Cell cell = cells.get(name);
    if (cell == null) {
      budget.take(CELL_BYTES);
      cell = new Cell(name);
      cells.put(name, cell);
    }
    return cell;
  }

  private static final class Frame {
    final Cell cell;
    final long start;
    final long totalBefore;
    final long earlierPieces;
    long inner;

    Frame(Cell cell, long start, boolean continued) {
      this.cell = cell;
      this.start = start;
      this.totalBefore = cell.total;
      this.earlierPieces = continued && cell.calls > 0 ? cell.latest : -1;
    }

    boolean isContinued() {
      return earlierPieces >= 0;
    }
  }

  private static final class Cell {
    final SpanName name;
    long calls;
    long total;
    long self;
    long longest;
    long latest;
    long open;
    long openSelf;

    Cell(SpanName name) {
      this.name = name;
    }

    void add(long length, long own, boolean finished) {
      if (finished) {
        calls++;
        total = SpanTotal.add(total, length);
        self = SpanTotal.add(self, own);
        longest = Math.max(longest, length);
      } else {
        open++;
        openSelf = SpanTotal.add(openSelf, own);
      }
    }

    SpanTotal finish() {
      return new SpanTotal(name, calls, total, self, longest, open, openSelf);
    }
  }
}
