package dev.xstats.profile;

import java.lang.invoke.VarHandle;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * What one thread has spent of one metric, by row; {@link CallStack} has the essay. The stopwatches
 * of a thread form a chain, and each calls the next before it stores anything, so a {@code
 * StackOverflowError} leaves all of them unchanged.
 */
final class Stopwatches {
  /** The stopwatch of a row's exclusive amount. */
  static final int OWN = 0;

  /**
   * For a path, the stopwatch of its callees whose paths are not kept. For a flat row, that of its
   * own such calls, inclusive, while they are the region's outermost.
   */
  static final int UNKEPT = 1;

  static final int NO_ROW = -1;

  private static final int WATCHES = 2;

  final Meter meter;
  private final @Nullable Stopwatches next;

  private long[] watches = new long[WATCHES * CallPaths.FIRST_CAPACITY];

  /** By row, the sum over ended calls of the square of each one's exclusive amount. */
  private double[] squares = new double[CallPaths.FIRST_CAPACITY];

  /** By the depth of an open call, the exclusive amount so far of its caller. */
  private long[] waiting = new long[CallStack.FIRST_FRAMES + 1];

  /** The innermost call's exclusive amount is the reading less this. */
  private long origin;

  /** The reading at the latest entry, exit or advance. */
  long last;

  Stopwatches(Meter meter, @Nullable Stopwatches next) {
    this.meter = meter;
    this.next = next;
    last = meter.read();
  }

  /**
   * Starts a call at {@code depth}. The last two are rows whose {@link #UNKEPT} stopwatch starts
   * too, or {@link #NO_ROW}.
   */
  void enter(int depth, int caller, int callee, int lastKept, int outermost) {
    long now = meter.read();
    if (next != null) {
      next.enter(depth, caller, callee, lastKept, outermost);
    }
    long tick = 2 * now + 1;
    long[] words = watches;
    last = now;
    waiting[depth] = now - origin;
    origin = now;
    words[WATCHES * caller + OWN] += tick;
    words[WATCHES * callee + OWN] -= tick;
    if (lastKept != NO_ROW) {
      words[WATCHES * lastKept + UNKEPT] -= tick;
    }
    if (outermost != NO_ROW) {
      words[WATCHES * outermost + UNKEPT] -= tick;
    }
  }

  /** Ends that call now or, if it has {@code endedEarlier}, at the last that is known of it. */
  void exit(int depth, int caller, int callee, int lastKept, int outermost, boolean endedEarlier) {
    long now = endedEarlier ? last : meter.read();
    if (next != null) {
      next.exit(depth, caller, callee, lastKept, outermost, endedEarlier);
    }
    long tick = 2 * now + 1;
    long[] words = watches;
    double own = (double) (now - origin);
    last = now;
    origin = now - waiting[depth];
    squares[callee] += own * own;
    words[WATCHES * callee + OWN] += tick;
    words[WATCHES * caller + OWN] -= tick;
    if (lastKept != NO_ROW) {
      words[WATCHES * lastKept + UNKEPT] += tick;
    }
    if (outermost != NO_ROW) {
      words[WATCHES * outermost + UNKEPT] += tick;
    }
  }

  /** Notes that the meter has moved on while the same call runs. */
  void advance() {
    last = meter.read();
  }

  void reserveRows(int rows) {
    long[] moreWatches = Arrays.copyOf(watches, WATCHES * rows);
    double[] moreSquares = Arrays.copyOf(squares, rows);
    VarHandle.releaseFence();
    watches = moreWatches;
    squares = moreSquares;
  }

  void reserveFrames(int frames) {
    // One more, for the late ticks under the deepest call.
    long[] longer = Arrays.copyOf(waiting, frames + 1);
    VarHandle.releaseFence();
    waiting = longer;
  }

  // The reader's side.

  /** The reading up to which open calls count: now, or the last if they are known to be over. */
  long moment(boolean stillRunning) {
    return stillRunning ? meter.readFromOutside(last) : last;
  }

  /** What a stopwatch shows at {@code moment}, or a little later if the thread has gone on. */
  long read(int row, int watch, long moment) {
    long word = watches[WATCHES * row + watch];
    if ((word & 1) != 0) {
      VarHandle.loadLoadFence();
      word += 2 * notBeforeLast(moment) + 1;
    }
    return Math.max(word >> 1, 0);
  }

  private long notBeforeLast(long moment) {
    return moment + Math.max(last - moment, 0);
  }

  double squares(int row) {
    return squares[row];
  }

  /** The exclusive amount so far of the open call at a depth. */
  long ofOpenCall(int depth, boolean innermost, long moment) {
    long[] amounts = waiting;
    if (innermost) {
      return notBeforeLast(moment) - origin;
    }
    return depth + 1 < amounts.length ? amounts[depth + 1] : 0;
  }
}
