package dev.xstats.profile;

import static dev.xstats.profile.ThreadProfile.CALLS;
import static dev.xstats.profile.ThreadProfile.CHILD_CALLS;
import static dev.xstats.profile.ThreadProfile.exclusive;
import static dev.xstats.profile.ThreadProfile.inclusive;
import static dev.xstats.profile.ThreadProfile.squares;

import dev.xstats.model.Metric;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns the words of a {@link CallStack}, whose thread may be running, into a profile. */
final class StackReading {
  private static final long LONG_CALL_NANOS = 10_000_000;
  private static final int MOST_TRIES = 3;

  private final CallStack stack;
  private final long[] moments;
  private final @Nullable Frame[] open;
  private final int size;
  private final ThreadProfile profile;

  /** With a tick, the time that the innermost call has run since its thread last caught up. */
  private final long unseenNanos;

  private StackReading(CallStack stack) {
    this.stack = stack;
    boolean ended = stack.hasOwnerEnded();
    open = stack.openFrames();
    Frame innermost = open[open.length - 1];
    boolean abandoned = innermost != null && innermost.isAbandoned();
    if (ended && innermost != null && open.length > 1 && !abandoned) {
      stack.warnings.neverClosed(stack.regionOf(innermost), stack.threadName);
    }
    List<Metric> metrics = new ArrayList<>();
    moments = new long[stack.stopwatches.length];
    for (int m = 0; m < moments.length; m++) {
      metrics.add(stack.stopwatches[m].meter.metric());
      moments[m] = stack.stopwatches[m].moment(!ended && !abandoned);
    }
    Ticks ticks = stack.profiler.ticks;
    unseenNanos = ticks == null || ended || abandoned ? 0 : Math.max(ticks.now() - moments[0], 0);
    size = stack.paths.size();
    profile = new ThreadProfile(stack.threadName, stack.threadId, metrics, stack.paths, size);
  }

  static ThreadProfile of(CallStack stack) {
    TickMeter meter = stack.tickMeter;
    for (int tries = 1; ; tries++) {
      int version = meter == null ? 0 : meter.version;
      StackReading reading = new StackReading(stack);
      ThreadProfile profile = reading.read();
      VarHandle.loadLoadFence();
      // A thread that woke meanwhile may have had its long call counted twice, or not at all.
      boolean wasStill = meter == null || (version % 2 == 0 && version == meter.version);
      if (wasStill || reading.unseenNanos < LONG_CALL_NANOS || tries == MOST_TRIES) {
        return profile;
      }
    }
  }

  private ThreadProfile read() {
    copyWords();
    addUnseenTicks();
    addOpenCallsToSquares();
    for (int m = 0; m < moments.length; m++) {
      matchUnkept(inclusive(m), exclusive(m), 0);
    }
    countEntriesUnderWay();
    matchUnkeptCalls();
    sumPaths();
    sumFlatRows();
    stack.events.copyTo(profile.events);
    return profile;
  }

  private boolean isFlat(int row) {
    return row != CallPaths.ROOT && stack.paths.parentOf(row) == CallPaths.FLAT;
  }

  /** Amounts are read before calls, so that no amount lacks its call. */
  private void copyWords() {
    for (int row = size - 1; row >= 0; row--) {
      for (int m = 0; m < moments.length; m++) {
        Stopwatches ofMetric = stack.stopwatches[m];
        add(row, squares(m), ofMetric.squares(row));
        add(row, exclusive(m), (double) ofMetric.read(row, Stopwatches.OWN, moments[m]));
        add(row, inclusive(m), (double) ofMetric.read(row, Stopwatches.UNKEPT, moments[m]));
      }
      add(row, CHILD_CALLS, (double) stack.count(row, CallStack.UNKEPT_CALLEES));
    }
    VarHandle.loadLoadFence();
    long[] calls = stack.paths.calls(size);
    for (int row = 1; row < size; row++) {
      add(row, CALLS, (double) calls[row]);
    }
  }

  /** A thread that is blocked reads no tick, so the reader does its catching up. */
  private void addUnseenTicks() {
    for (int depth = 1; depth < open.length && unseenNanos > 0; depth++) {
      Frame frame = open[depth];
      if (frame != null) {
        addUnseenTo(frame.lastKept, inclusive(0));
        addUnseenTo(frame.outermost, inclusive(0));
        addUnseenTo(depth == open.length - 1 ? frame.row : Stopwatches.NO_ROW, exclusive(0));
      }
    }
  }

  private void addUnseenTo(int row, int figure) {
    if (row != Stopwatches.NO_ROW && row < size) {
      add(row, figure, (double) unseenNanos);
    }
  }

  private void addOpenCallsToSquares() {
    for (int depth = 1; depth < open.length; depth++) {
      Frame frame = open[depth];
      int row = frame == null ? size : frame.row;
      for (int m = 0; m < moments.length && row < size; m++) {
        double own =
            (double) stack.stopwatches[m].ofOpenCall(depth, depth == open.length - 1, moments[m]);
        add(row, squares(m), own * own);
      }
    }
  }

  /**
   * Calls whose paths are not kept are the one thing recorded twice: under the last kept path, and
   * in the flat rows. Beside a busy thread one sum is read later, and the other is brought up to
   * it.
   */
  private void matchUnkept(int ofPaths, int ofFlatRows, double notUnderPaths) {
    double flatRowsAhead = -notUnderPaths;
    int largestPath = CallPaths.ROOT;
    int largestFlat = CallPaths.NONE;
    for (int row = 0; row < size; row++) {
      if (!isFlat(row)) {
        flatRowsAhead -= get(row, ofPaths);
        largestPath = get(row, ofPaths) > get(largestPath, ofPaths) ? row : largestPath;
      } else {
        flatRowsAhead += get(row, ofFlatRows);
        if (largestFlat == CallPaths.NONE || get(row, ofFlatRows) > get(largestFlat, ofFlatRows)) {
          largestFlat = row;
        }
      }
    }
    if (flatRowsAhead > 0) {
      add(largestPath, ofPaths, flatRowsAhead);
    } else {
      add(largestFlat, ofFlatRows, -flatRowsAhead);
    }
  }

  private void matchUnkeptCalls() {
    double madeByUnkeptCalls = 0;
    for (int row = 1; row < size; row++) {
      madeByUnkeptCalls += isFlat(row) ? get(row, CHILD_CALLS) : 0;
    }
    matchUnkept(CHILD_CALLS, CALLS, madeByUnkeptCalls);
  }

  private void countEntriesUnderWay() {
    for (int row = size - 1; row > 0; row--) {
      if (get(row, CALLS) == 0 && hasFigures(row)) {
        add(row, CALLS, 1);
      }
    }
  }

  private void sumPaths() {
    for (int row = size - 1; row > 0; row--) {
      if (!isFlat(row)) {
        int parent = stack.paths.parentOf(row);
        if (stack.paths.regionOf(row) != CallStack.LATE_TICKS.id) {
          add(parent, CHILD_CALLS, get(row, CALLS));
        }
        for (int m = 0; m < moments.length; m++) {
          add(row, inclusive(m), get(row, exclusive(m)));
          add(parent, inclusive(m), get(row, inclusive(m)));
        }
      }
    }
  }

  private boolean hasFigures(int row) {
    boolean any = get(row, CHILD_CALLS) != 0;
    for (int m = 0; m < moments.length; m++) {
      any |= get(row, exclusive(m)) + get(row, inclusive(m)) != 0;
    }
    return any;
  }

  /** A flat row's number is below those of its paths, so each is whole when it is reached. */
  private void sumFlatRows() {
    for (int row = size - 1; row > 0; row--) {
      for (int m = 0; m < moments.length; m++) {
        keepWithinBounds(row, m);
      }
      if (!isFlat(row)) {
        int flat = (int) stack.count(row, CallStack.FLAT_ROW);
        boolean recursive = stack.count(row, CallStack.OPEN_AT) != 0;
        add(flat, CALLS, get(row, CALLS));
        add(flat, CHILD_CALLS, get(row, CHILD_CALLS));
        for (int m = 0; m < moments.length; m++) {
          add(flat, exclusive(m), get(row, exclusive(m)));
          add(flat, inclusive(m), recursive ? 0 : get(row, inclusive(m)));
          add(flat, squares(m), get(row, squares(m)));
        }
      }
    }
  }

  /** Changes nothing unless the thread ran during the reading. */
  private void keepWithinBounds(int row, int metric) {
    double own = get(row, exclusive(metric));
    clamp(row, inclusive(metric), own, get(CallPaths.ROOT, inclusive(metric)));
    clamp(row, squares(metric), own * own / Math.max(get(row, CALLS), 1), own * own);
  }

  private void clamp(int row, int figure, double least, double most) {
    profile.figures[profile.at(row, figure)] = Math.min(Math.max(get(row, figure), least), most);
  }

  private double get(int row, int figure) {
    return profile.figures[profile.at(row, figure)];
  }

  private void add(int row, int figure, double amount) {
    profile.figures[profile.at(row, figure)] += amount;
  }
}
