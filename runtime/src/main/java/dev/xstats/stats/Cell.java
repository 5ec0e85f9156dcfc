package dev.xstats.stats;

import dev.xstats.host.Failures;
import dev.xstats.host.Handles;
import dev.xstats.host.ThreadRecord;
import dev.xstats.host.ThreadRecords;
import dev.xstats.host.Threads;
import dev.xstats.model.Amount;
import dev.xstats.model.Buckets;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One thread's storage for one table, and the protocol by which other threads read it.
 *
 * <h2>Roles</h2>
 *
 * A cell has one writer: the platform thread that owns it or, for a {@link SharedCell}, the virtual
 * thread that has borrowed it. Only the writer changes its rows. A reader holds the lock of the
 * {@link LiveTable}. Once it has its cell, a writer never waits or locks, and a reader never waits
 * for a writer. A writer allocates only for percentiles, to widen or to copy their buckets.
 *
 * <p>The generated subclass adds a {@code long} for each counter and a {@link ValueState} for each
 * other row. The parts of labelled and sampled rows are in the cell's arrays instead. Below, each
 * such column of the {@link Layout} is a row.
 *
 * <h2>Finding the cell</h2>
 *
 * A probe looks in a constant array at its thread's id, and takes the cell only if it is owned by
 * that very thread: by id from Java 19, and before that by reference, since a subclass can override
 * {@code getId()}. The read is plain, and that is safe: only the owner ever writes itself in, so no
 * other thread can find itself there. A thread that finds anything else (a second live thread in
 * the slot, an overridden id, an emptied slot) asks the store, by its {@link ThreadRecord}.
 *
 * <h2>Counters</h2>
 *
 * A counter is one word with one writer, so a plain increment loses nothing. A reader sees every
 * count that happens-before its read, and of those that race it, some prefix. This leans on one
 * thing beyond the memory model: that a plain {@code long} is not torn, as on every 64-bit JVM.
 *
 * <h2>Values</h2>
 *
 * Count, sum, minimum and maximum must be read as one. Nearly every value lies between the extremes
 * seen so far, and changes only count and sum. Those share the word {@code pending}, so the common
 * case is one opaque store: whole by itself, with no fence on any processor. A {@link BucketState}
 * has such a word for each bucket.
 *
 * <p>A sequence number or a growing queue makes every value a new maximum. While that fits an int
 * it is a <i>raise</i>: three ordered stores of a note, the new maximum and {@code pending}. The
 * note has the old maximum, and the count that {@code pending} will have. A reader loads the three
 * in the opposite order. If the note's count is no more than the one it read, every raise so far is
 * in that word; if it is one more, only the last is missing, and the old maximum holds; otherwise
 * it tries again.
 *
 * <p>Any other event (a new minimum, a value past 32 bits, a full word) is a <i>commit</i>: a
 * sequence lock on {@link #version}, with an undo record.
 *
 * <pre>
 * writer                                   reader
 *   fence; undo = the row as it is           v = version (acquire)
 *   fence; version = odd                     copy undo if v is odd and undo is of this row,
 *   fence; change the row                      else the row
 *   fence; version = even; fence             fence; the copy holds if version is still v
 * </pre>
 *
 * Each writer's fence is store-store and the reader's is load-load, which is all that ARM needs. A
 * reader that saw any store made after a change of {@code version} must see that change on its
 * second look, and discards the copy. So with an even {@code v} it read a row that no commit
 * touched, but for whole stores to {@code pending}; with an odd {@code v} it read an undo record
 * that was complete before {@code v} and is not reused until after the next version. The last fence
 * keeps a later store to a bucket from passing the even version, where a reader would add it to the
 * undo record of the other buckets.
 *
 * <p>The undo record is why a writer that is descheduled, or stopped in a debugger, in mid-commit
 * costs the reader neither time nor a finished event. A {@code StackOverflowError} can arise only
 * at a call, there is none among the stores that change the row, and {@code finally} makes the
 * version even: the event is recorded whole or not at all. All allocation comes before those
 * stores, so a full heap costs one event, which is counted as lost.
 *
 * <h2>A writer that never pauses</h2>
 *
 * A copy fails only if a commit overlapped it. After a few failures the reader posts a {@link
 * CopyRequest} and goes on trying. Every commit first reads {@link #request}, which is volatile,
 * and answers with a copy of its own. So of the commits that start after the posting, the first
 * ends the reader's loop.
 *
 * <h2>Reset</h2>
 *
 * Counts and sums only grow; a reset moves the store's baseline to what it read, so the intervals
 * add up whatever races. Only the extremes must start afresh, and only the writer may do that. The
 * reader posts a resetting request and then empties the cell's slot, so the hot path needs no test
 * of its own: the next probe misses, and finds the request. The writer fills its slot and then
 * looks for a request; all four accesses are volatile, so a request is never left beside a filled
 * slot. A probe that happens-after the reset therefore sees it.
 *
 * <p>The period ends at the first copy to be offered. A busy writer makes it, between two events.
 * For an idle one the reader does, and the request stays posted with the counts and sums of that
 * copy, its {@link ResetPoint}. Whoever next uses the extremes compares the row with the marks:
 * after no event there are none; after one, a probe that had already found its cell, both are the
 * difference of the sums; after more, the old extremes stay, and enclose them. That last case needs
 * stores to stay buffered for longer than the reader lingers. The comparison gives the same result
 * however often it is made, so reader and writer may both make it, in any order.
 *
 * <h2>Dead threads</h2>
 *
 * All that a thread did happens-before {@code isAlive()} returns false (JLS 17.4.4), and the
 * collector finds a thread unreachable only later still. The next reading, or the sweep of {@link
 * ThreadRecords}, then has the store add its cell to a running total and free the slot.
 */
public abstract class Cell implements ThreadRecord.Part {
  // What a commit does: add an event, make its value both extremes, or leave the row with none.
  private static final int EVENT = 0;
  private static final int SOLE_EXTREME = 1;
  private static final int NO_EXTREMES = 2;

  private static final int TRIES_BEFORE_ASKING = 8;

  /** About a microsecond: time for a busy writer to answer, or for its last stores to drain. */
  private static final int SPINS_BEFORE_COPYING = 64;

  private static final int TRIES_TO_COUNT = 1000;
  private static final long[] NO_COUNTS = {};
  private static final ValueState[] NO_STATES = {};

  private static final VarHandle PENDING =
      Handles.field(MethodHandles.lookup(), ValueState.class, "pending", long.class);
  private static final VarHandle VERSION =
      Handles.field(MethodHandles.lookup(), Cell.class, "version", long.class);
  private static final VarHandle REQUEST =
      Handles.field(MethodHandles.lookup(), Cell.class, "request", CopyRequest.class);

  // The JVM lays out these rarely used words first, which keeps the owner and the counters off the
  // cache line of whichever thread's cell lies before this one.
  private long version;
  private long undoPending;
  private long undoCount;
  private long undoSum;
  private int undoCarry;
  private long undoMin;
  private long undoMax;
  private long ownerId;
  private @Nullable ValueState undoRow;

  private volatile @Nullable CopyRequest request;

  /** Only where ids prove nothing: until the next sweep it keeps a dead thread's loader alive. */
  private @Nullable Thread owner;

  /** The owner; null in a {@link SharedCell}. */
  @Nullable ThreadRecord thread;

  @Nullable Store store;
  int slot;

  /** In an {@link UnnamedStore}, how often the table had been reset when this cell was made. */
  int resets;

  /** Set once the store has taken over this cell's figures. */
  boolean retired;

  /** Whether the {@link CellBudget} paid for this cell. */
  boolean charged;

  private @Nullable Layout layout;

  /** The column of element 0 of both arrays. Those before it are fields of the subclass. */
  private int arrayStart;

  private long[] counts = NO_COUNTS;
  private ValueState[] states = NO_STATES;

  /** Makes an empty cell. */
  protected Cell() {}

  /** The field of the counter that was declared at position {@code row}. */
  protected long counter(int row) {
    throw new IllegalArgumentException("Row " + row + " is not a stored counter");
  }

  /** The field of the value or time row that was declared at position {@code row}. */
  protected ValueState value(int row) {
    throw new IllegalArgumentException("Row " + row + " is not a stored value");
  }

  /** The field of the row with percentiles that was declared at position {@code row}. */
  protected BucketState buckets(int row) {
    throw new IllegalArgumentException("Row " + row + " has no stored buckets");
  }

  private ValueState stateOf(int row) {
    if (row >= arrayStart) {
      return states[row - arrayStart];
    }
    return hasBuckets(row) ? buckets(row) : value(row);
  }

  private boolean hasBuckets(int row) {
    return Objects.requireNonNull(layout).content(row) == Layout.Content.BUCKETS;
  }

  /** Makes the arrays for the columns from {@code start} on, before any other thread sees them. */
  final void allocate(Layout of, int start) {
    layout = of;
    arrayStart = start;
    for (int row : of.all.values) {
      if (row >= start) {
        states = states == NO_STATES ? new ValueState[of.all.to - start] : states;
        states[row - start] = hasBuckets(row) ? new BucketState() : new ValueState();
      }
    }
    int[] counters = of.all.counters;
    if (counters.length > 0 && counters[counters.length - 1] >= start) {
      counts = new long[of.all.to - start];
    }
  }

  final boolean hasLayout(Layout wanted) {
    return layout == wanted;
  }

  /** Whether this is the cell of {@code thread}. */
  public final boolean isOwnedBy(Thread thread) {
    return Threads.HAVE_TRUE_IDS ? ownerId == Threads.idHint(thread) : owner == thread;
  }

  /** Makes this the cell of the current thread, before any other can see it. */
  final void own(ThreadRecord record, Store in, int slotCount) {
    ownerId = record.id;
    owner = Threads.HAVE_TRUE_IDS ? null : Thread.currentThread();
    thread = record;
    store = in;
    slot = (int) ownerId & (slotCount - 1);
  }

  /** Lets the owner be collected once it ends. Before Java 19 it then finds this cell slowly. */
  final void forgetOwner() {
    owner = null;
  }

  final boolean hasOwnerEnded() {
    return thread != null && thread.hasEnded();
  }

  @Override
  public final boolean threadEnded() {
    return store == null || store.tryRetire(this);
  }

  @Override
  public final boolean isRetired() {
    return retired;
  }

  final long ownerId() {
    return ownerId;
  }

  /** Whether an orphan will never be written again. The current thread must be in no probe. */
  boolean hasWriterLeft() {
    return thread != null && (thread.isOf(Thread.currentThread()) || thread.hasEnded());
  }

  // The writer's side.

  /** Counts one event in an element of the arrays. */
  protected final void increment(int index) {
    counts[index]++;
  }

  /** Adds an amount to such an element, unless it does not fit. */
  protected final boolean tryIncrement(int index, long amount) {
    boolean fits = Store.fits(counts[index], amount);
    if (fits) {
      counts[index] += amount;
    }
    return fits;
  }

  /** Adds one event to such an element. */
  protected final void addAt(int index, boolean hasBuckets, long value) {
    if (hasBuckets) {
      addToBuckets((BucketState) states[index], value);
    } else {
      add(states[index], value);
    }
  }

  /** Adds to a column of any kind, in a cell that has only arrays; false if it does not fit. */
  final boolean addToAny(int column, long value) {
    Layout.Content content = Objects.requireNonNull(layout).content(column);
    if (content == Layout.Content.COUNTER) {
      return tryIncrement(column, value);
    }
    addAt(column, content == Layout.Content.BUCKETS, value);
    return true;
  }

  /** Adds one event to a row of this cell that has percentiles. */
  protected final void addToBuckets(BucketState row, long value) {
    if (!row.tryAdd(value)) {
      commit(row, value, EVENT);
    }
  }

  /** Adds one event to a row of this cell. */
  protected final void add(ValueState row, long value) {
    long next = row.pending + value + ValueState.ONE_EVENT;
    if (value >= row.low && value <= row.high && next >= 0) {
      PENDING.setOpaque(row, next);
    } else if (!tryRaise(row, value, next)) {
      commit(row, value, EVENT);
    }
  }

  /** Adds a new maximum, given the pending word with it added, unless it needs a commit. */
  private static boolean tryRaise(ValueState row, long value, long next) {
    int high = row.high;
    if (value <= high || value >= Integer.MAX_VALUE || next < 0 || row.low > high) {
      return false;
    }
    row.max = ((next + ValueState.ONE_EVENT / 2) & -ValueState.ONE_EVENT) | (high & 0xffff_ffffL);
    VarHandle.storeStoreFence();
    row.high = (int) value;
    try {
      PENDING.setRelease(row, next);
    } catch (StackOverflowError e) {
      row.high = high;
      throw e;
    }
    return true;
  }

  /**
   * Every change to a row but the common one. It is one method on purpose: at over 325 bytes of
   * bytecode the JIT never inlines it, which keeps each probe small.
   */
  private void commit(ValueState row, long value, int change) {
    BucketState buckets = row instanceof BucketState state ? state : null;
    boolean inBucket = buckets != null && change == EVENT;
    int bucket = inBucket ? Buckets.indexOf(value) : BucketState.NONE;
    if ((inBucket || (change == EVENT && request != null)) && !prepare(buckets, bucket, value)) {
      return;
    }
    long pending = buckets != null && inBucket ? buckets.word(bucket) : row.pending;
    long greatest = row.greatest();
    long spilled = 0;
    long count = row.count;
    long sum = row.sum;
    int carry = row.carry;
    long min = change == NO_EXTREMES ? Long.MAX_VALUE : value;
    long max = change == NO_EXTREMES ? Long.MIN_VALUE : value;
    if (change == EVENT) {
      min = Math.min(row.min, value);
      max = Math.max(greatest, value);
      if (ValueState.fits(pending, value)) {
        pending += value + ValueState.ONE_EVENT;
      } else {
        long pendingSum = ValueState.sumOf(pending);
        int carried = Amount.carryOf(sum, pendingSum) + Amount.carryOf(sum + pendingSum, value);
        carry += ValueState.isStuck(carry) ? 0 : carried;
        spilled = ValueState.countOf(pending) + 1;
        count += spilled;
        sum += pendingSum + value;
        pending = 0;
      }
    }
    int low = (int) min;
    int high = (int) max;
    if (low != min || high != max) {
      boolean anyInt = min <= Integer.MAX_VALUE && max >= Integer.MIN_VALUE;
      low = anyInt ? (int) Math.max(min, Integer.MIN_VALUE) : 1;
      high = anyInt ? (int) Math.min(max, Integer.MAX_VALUE) : 0;
    }

    // Where the maximum is kept in high, its own field starts as the note of no raise.
    long maxOrNote = ValueState.highIsMax(low, high) ? 0 : max;

    VarHandle.storeStoreFence();
    if (undoRow != row) { // Storing a reference costs a collector barrier.
      undoRow = row;
    }
    undoPending = row.pending;
    undoCount = row.count;
    undoSum = row.sum;
    undoCarry = row.carry;
    undoMin = row.min;
    undoMax = greatest;
    if (buckets != null) {

      buckets.keepForUndo(bucket);
    }
    VarHandle.storeStoreFence();
    long odd = version + 1;
    version = odd;
    try {
      VarHandle.storeStoreFence();
      if (buckets != null && inBucket) {
        buckets.words[bucket - (int) buckets.words[0]] = pending;
        if (spilled > 0) {
          buckets.spilled[bucket - (int) buckets.spilled[0]] += spilled;
        }
      } else {
        row.pending = pending;
      }
      row.count = count;
      row.sum = sum;
      row.carry = carry;
      row.min = min;
      row.max = maxOrNote;
      row.low = low;
      row.high = high;
      VarHandle.storeStoreFence();
    } finally {
      version = odd + 1;
    }
    VarHandle.storeStoreFence();
  }

  /** Does all of an event's commit that may allocate; false if that failed, which loses it. */
  private boolean prepare(@Nullable BucketState buckets, int bucket, long value) {
    try {
      answerAnyRequest();
      if (buckets != null) {
        buckets.makeRoom(bucket, value);
      }
      return true;
    } catch (Throwable failure) {
      Failures.inProbe(failure);
      return false;
    }
  }

  final boolean hasRequest() {
    return request != null;
  }

  final void answerAnyRequest() {
    CopyRequest posted = request;
    if (posted != null) {
      answer(posted);
    }
  }

  private void answer(CopyRequest posted) {
    Tallies blank = posted.blank;
    if (blank != null && posted.marks() == null) {
      for (int row : posted.rows.values) {
        copyRow(row, blank);
      }
      posted.offer(blank);
    }
    if (posted.resets) {
      restartExtremes(posted.rows, Objects.requireNonNull(posted.marks()));
    }
    REQUEST.compareAndSet(this, posted, (CopyRequest) null);
  }

  private void restartExtremes(Selection rows, ResetPoint reset) {
    for (int row : rows.values) {
      ValueState state = stateOf(row);
      long events = reset.eventsSince(row, state.count + state.pendingCount());
      if (events == 1) {
        long value = reset.valueSince(row, state.sum + state.pendingSum());
        commit(state, value, SOLE_EXTREME);
      } else if (events == 0 && state.min <= state.greatest()) {
        commit(state, 0, NO_EXTREMES);
      }
    }
  }

  // The reader's side.

  /** Adds this cell to {@code total}; {@code scratch} covers the same rows. */
  final void read(Tallies total, Tallies scratch) {
    ResetPoint reset = unansweredReset();
    for (int row : total.rows.values) {
      addRow(row, copyOf(row, scratch), reset, total);
    }
    readCounters(total);
  }

  /** Adds this cell to {@code total} and ends its period; {@code evict} empties its slot. */
  final void readAndReset(Tallies total, Runnable evict) {
    if (total.rows.values.length > 0) {
      ResetPoint previous = unansweredReset();
      Tallies writers = new Tallies(total.rows);
      CopyRequest posted = new CopyRequest(writers, true);
      request = posted;
      evict.run();
      for (int spins = 0; spins < SPINS_BEFORE_COPYING && posted.marks() == null; spins++) {
        Thread.onSpinWait();
      }
      Tallies copy = raceForCopy(posted, writers);
      for (int row : total.rows.values) {
        addRow(row, copy, previous, total);
      }
    }
    readCounters(total);
  }

  private @Nullable ResetPoint unansweredReset() {
    CopyRequest posted = request;
    return posted != null && posted.resets ? posted.marks() : null;
  }

  private static void addRow(int row, Tallies copy, @Nullable ResetPoint reset, Tallies total) {
    if (reset == null) {
      total.add(row, copy);
    } else {
      total.add(row, copy, reset);
    }
  }

  private void readCounters(Tallies total) {
    for (int row : total.rows.counters) {
      total.addCount(row, wordOf(row));
    }
  }

  private long wordOf(int row) {
    return row >= arrayStart ? counts[row - arrayStart] : counter(row);
  }

  /** The events in some rows. It allocates only if commits keep overlapping it. */
  final long count(int from, int to) {
    Layout of = Objects.requireNonNull(layout);
    long count = 0;
    for (int row = from; row < to; row++) {
      if (of.content(row) != Layout.Content.NOTHING) {
        boolean isCounter = of.content(row) == Layout.Content.COUNTER;
        count = Tallies.plus(count, isCounter ? wordOf(row) : countValues(row));
      }
    }
    return count;
  }

  private long countValues(int row) {
    ValueState state = stateOf(row);
    for (int tries = 0; tries < TRIES_TO_COUNT; tries++) {
      long before = (long) VERSION.getAcquire(this);
      boolean undone = (before & 1) == 1 && undoRow == state;
      long count =
          undone
              ? undoCount + ValueState.countOf(undoPending)
              : state.count + ValueState.countOf((long) PENDING.getAcquire(state));
      count += state instanceof BucketState buckets ? buckets.countInWords(undone) : 0;
      VarHandle.loadLoadFence();
      if (before == (long) VERSION.getOpaque(this)) {
        return count;
      }
    }
    return copyOf(row, new Tallies(Selection.ofValue(row))).amount(row).count();
  }

  /** Returns tallies that hold a whole copy of {@code row}. */
  private Tallies copyOf(int row, Tallies scratch) {
    for (int tries = 0; !tryCopy(row, scratch); tries++) {
      // A request that is already posted is about to be answered, which makes room for ours.
      if (tries >= TRIES_BEFORE_ASKING && request == null) {
        Tallies writers = new Tallies(Selection.ofValue(row));
        CopyRequest posted = new CopyRequest(writers, false);
        request = posted;
        return raceForCopy(posted, writers);
      }
    }
    return scratch;
  }

  private Tallies raceForCopy(CopyRequest posted, Tallies writers) {
    Tallies ours = new Tallies(posted.rows);
    for (int row : posted.rows.values) {
      while (posted.marks() == null && !tryCopy(row, ours)) {
        Thread.onSpinWait();
      }
    }
    boolean won = posted.offer(ours);
    posted.blank = null;
    return won ? ours : writers;
  }

  private boolean tryCopy(int row, Tallies into) {
    long before = (long) VERSION.getAcquire(this);
    if ((before & 1) == 1 && undoRow == stateOf(row)) {
      into.set(row, undoPending, undoCount, undoSum, undoCarry, undoMin, undoMax);
      if (stateOf(row) instanceof BucketState buckets) {
        buckets.copyBuckets(row, true, into);
      }
    } else if (!copyRow(row, into)) {
      return false;
    }
    VarHandle.loadLoadFence();
    return before == (long) VERSION.getOpaque(this);
  }

  /** Copies a row, unless its maximum was raised more than once meanwhile. */
  private boolean copyRow(int row, Tallies into) {
    ValueState state = stateOf(row);
    long pending = (long) PENDING.getAcquire(state);
    int high = state.high;
    VarHandle.loadLoadFence();
    long max = state.max;
    if (ValueState.highIsMax(state.low, high)) {
      long raisesAhead = (max >>> 48) - ValueState.countOf(pending);
      if (raisesAhead > 1) {
        return false;
      }
      max = raisesAhead == 1 ? (int) max : high;
    }
    into.set(row, pending, state.count, state.sum, state.carry, state.min, max);
    if (state instanceof BucketState buckets) {
      buckets.copyBuckets(row, false, into);
    }
    return true;
  }
}
