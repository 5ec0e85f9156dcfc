package dev.xstats.profile;

import dev.xstats.event.EventRecords;
import dev.xstats.event.Span;
import dev.xstats.event.TaskSpan;
import dev.xstats.event.TimelineProbes;
import dev.xstats.host.GlobalGates;
import dev.xstats.host.ThreadRecord;
import dev.xstats.model.Metric;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One thread's open calls and call tree. Only that thread changes them, with plain stores.
 *
 * <h2>A dump that needs nothing of the thread</h2>
 *
 * A busy thread changes its tree faster than another can copy it, so the tree holds nothing that
 * could disagree. A path has its calls and its <i>exclusive</i> amount, each one word. Inclusive
 * amounts, child calls and flat rows are sums of those, which {@link StackReading} forms from the
 * words that it read. They add up whenever each word was read, and each lies between its values at
 * the start and the end of the reading.
 *
 * <p>An amount is a <i>stopwatch</i>. Starting it subtracts twice the meter's reading plus one, and
 * stopping it adds the same. So an even word is twice the total, an odd word is running, and a
 * reader stops its own copy: a call in progress needs no second word. An entry stops the caller's
 * stopwatch and starts the callee's, at one reading. Like the counters of a table, this leans on a
 * plain {@code long} not being torn.
 *
 * <h2>Paths that are not kept</h2>
 *
 * A call that is too deep, or whose path is one too many, is recorded in its region's flat row. The
 * last kept path above it has a second stopwatch for all such calls.
 *
 * <h2>With a tick</h2>
 *
 * Time stands still between {@link Ticks}, so a call that sees none needs no stopwatch: its entry
 * only counts it, and its exit only lowers the depth. The first entry or exit after a tick catches
 * up. It gives the ticks that were late to a row of their own, under the innermost call that has
 * been open throughout; starts the stopwatches of the calls that have opened since; and only then
 * lets the time pass. Those calls, and no others, are spans on the timeline.
 *
 * <h2>Running out of stack</h2>
 *
 * A {@code StackOverflowError} arises only at a call, and in a push or a pop no call follows the
 * first store that counts: an entry or exit happens whole or not at all. An exit that did not
 * happen is made up for by an exit further out or, if its frame is marked as abandoned, by the next
 * entry. The timeline is told afterwards, and does without what there is no stack to tell it.
 */
final class CallStack implements ThreadRecord.Part, TimelineProbes.Calls {
  /** Bounds the memory of a program that begins regions and never ends them. */
  static final int MOST_OPEN = 100_000;

  static final int FIRST_FRAMES = 4;

  /** The row of the time that ticks were late by. */
  static final RegionName LATE_TICKS = new RegionName('U', "(late ticks)");

  // The words of a row.
  static final int UNKEPT_CALLEES = 0;
  static final int FLAT_ROW = 1;

  /** For a flat row, the depth of its innermost open call. For a path, not 0 if it is recursive. */
  static final int OPEN_AT = 2;

  private static final int WORDS = 3;

  final CallPaths paths = new CallPaths();
  final Stopwatches[] stopwatches;
  final UserEvents events = new UserEvents();
  final DeferredWarnings warnings;
  final String threadName;
  final long threadId;

  final Profiler profiler;
  private final ThreadRecord owner;
  private final Stopwatches timeWatches;
  private final @Nullable Stopwatches cpuWatches;
  private final int longestPath;
  private long[] counts = new long[WORDS * CallPaths.FIRST_CAPACITY];

  /** By depth; frame 0 is the root. */
  private @Nullable Frame[] frames = new Frame[FIRST_FRAMES];

  private int depth;

  /**
   * The depth up to which open calls are in {@link #OPEN_AT}. Only the slow paths need that, so
   * they index on demand. A deeper call is on a kept path, and has skipped no {@code begin}.
   */
  private int indexed;

  /** Null unless there is a tick. */
  final @Nullable TickMeter tickMeter;

  /** With a tick, the word that this thread has caught up with. */
  private long tickSeen;

  /**
   * With a tick, the depth up to which open calls have stopwatches. It is at most {@link #indexed}.
   */
  private int timed;

  /** The threads that this one is reported with; null if it has a profile of its own. */
  @Nullable ThreadGroupProfile group;

  /** Makes the stack of the current thread. */
  CallStack(Profiler profiler, ThreadRecord owner) {
    this.profiler = profiler;
    this.owner = owner;
    this.threadId = owner.id;
    this.threadName = Thread.currentThread().getName();
    this.longestPath = profiler.longestPath;
    this.warnings = profiler.warnings;
    tickMeter = profiler.ticks == null ? null : new TickMeter(profiler.ticks);
    // The first entry catches up, and so finds out whether the ticks are running.
    tickSeen = TickWord.value - 1;
    List<Meter> meters = tickMeter == null ? profiler.meters.ofCurrentThread() : List.of(tickMeter);
    stopwatches = new Stopwatches[meters.size()];
    for (int i = stopwatches.length - 1; i >= 0; i--) {
      stopwatches[i] =
          new Stopwatches(meters.get(i), i + 1 < stopwatches.length ? stopwatches[i + 1] : null);
    }
    timeWatches = stopwatches[0];
    cpuWatches = meters.size() > 1 && meters.get(1).metric() == Metric.CPU ? stopwatches[1] : null;
    frames[0] = new Frame(this, null);
  }

  boolean isOwnedBy(Thread thread) {
    return owner.isOf(thread);
  }

  boolean hasOwnerEnded() {
    return owner.hasEnded();
  }

  @Override
  public boolean threadEnded() {
    return group == null || group.tryRetire(this);
  }

  private Frame frameAt(int level) {
    return Objects.requireNonNull(frames[level]);
  }

  /**
   * Starts a call.
   *
   * @param scopes makes the frame's scope, if the caller needs that
   * @return null if too many calls are open, and this one was only counted
   */
  @Nullable Frame enter(RegionName region, @Nullable Function<Frame, Object> scopes) {
    Frame caller = frameAt(depth);
    Frame callee = caller.keptCallee;
    long[] table = paths.table;
    long key = CallPaths.key(caller.row, region.id);
    int slot = CallPaths.firstSlot(key, table);
    long found = table[slot];
    if (callee == null
        || found >>> CallPaths.BITS != key
        || lacksScope(callee, scopes)
        || caller.isAbandoned()
        || hasMissedATick()) {
      return enterSlowly(region, scopes);
    }
    int row = (int) found & CallPaths.ROW_MASK;
    if (tickMeter == null) {
      timeWatches.enter(callee.depth, caller.row, row, Stopwatches.NO_ROW, Stopwatches.NO_ROW);
      callee.start = timeWatches.last;
    }
    callee.annotationCount = 0;
    table[slot + 1]++;
    callee.row = row;
    depth = callee.depth;
    try {
      if (tickMeter == null && GlobalGates.TIMELINE.mayBeOpen()) {
        beginSpan(callee, region);
      }
    } catch (VirtualMachineError tooLate) {
      // The call has started. The timeline counts its end as dropped.
    }
    return callee;
  }

  private static boolean lacksScope(Frame frame, @Nullable Function<Frame, Object> scopes) {
    return scopes != null && frame.scope == null;
  }

  /** The sign is read first, as the word is advanced before the sign is lowered. */
  private boolean hasMissedATick() {
    return tickMeter != null && (CollectionSign.isShown() || tickSeen != TickWord.value);
  }

  private void beginSpan(Frame call, RegionName region) {
    beginSpan(call.depth, call, region);
  }

  private void beginSpan(int level, Span call, RegionName region) {
    if (isOnTimeline()) {
      TimelineProbes.active()
          .beginCall(owner, level, call, cpuNanos(), region.category(), region.id);
    }
  }

  private void endSpan(int level, Span call) {
    if (isOnTimeline()) {
      TimelineProbes.active().endCall(owner, level, call, timeWatches.last, cpuNanos());
    }
  }

  private long cpuNanos() {
    return cpuWatches == null ? EventRecords.NO_CPU : cpuWatches.last;
  }

  /** A call that outlasts its recording must not show on the timeline of the next. */
  private boolean isOnTimeline() {
    return GlobalGates.TIMELINE.mayBeOpen() && profiler.isActive() && GlobalGates.TIMELINE.isOpen();
  }

  /**
   * Every entry but the common one. It is one method on purpose: at over 325 bytes of bytecode the
   * JIT never inlines it, which keeps each probe small.
   */
  private @Nullable Frame enterSlowly(RegionName region, @Nullable Function<Frame, Object> scopes) {
    closeAbandoned();
    catchUp();
    Frame caller = frameAt(depth);
    int slot = slotFor(caller, region);
    long[] table = paths.table;
    int row = paths.rowAt(slot);
    if (depth == MOST_OPEN) {
      warnings.tooManyOpen(region);
      table[slot + 1]++;
      counts[WORDS * caller.row + UNKEPT_CALLEES]++;
      return null;
    }
    Frame callee = caller.callee;
    if (callee == null || lacksScope(callee, scopes)) {
      pauseMeters();
      if (caller.depth + 1 == frames.length) {
        for (Stopwatches ofMetric : stopwatches) {
          ofMetric.reserveFrames(2 * frames.length);
        }
        @Nullable Frame[] more = Arrays.copyOf(frames, 2 * frames.length);
        VarHandle.releaseFence();
        frames = more;
      }
      if (callee == null) {
        callee = new Frame(this, caller);
        frames[callee.depth] = callee;
        caller.callee = callee;
        caller.keptCallee = caller.depth < longestPath ? callee : null;
      }
      if (scopes != null) {
        callee.scope = scopes.apply(callee);
      }
      resumeMeters();
    }
    boolean isKept = !isFlat(row);
    if (!isKept) {
      indexAll();
    }
    int outer = isKept ? 0 : (int) count(row, OPEN_AT);
    int lastKept = isKept || isFlat(caller.row) ? Stopwatches.NO_ROW : caller.row;
    int outermost = isKept || outer != 0 ? Stopwatches.NO_ROW : row;
    if (tickMeter == null) {
      timeWatches.enter(callee.depth, caller.row, row, lastKept, outermost);
      callee.start = timeWatches.last;
    }
    callee.annotationCount = 0;
    table[slot + 1]++;
    callee.row = row;
    depth = callee.depth;
    if (!isKept) {
      callee.outer = outer;
      callee.lastKept = lastKept;
      callee.outermost = outermost;
      counts[WORDS * row + OPEN_AT] = depth;
      counts[WORDS * caller.row + UNKEPT_CALLEES]++;
      indexed = depth;
    }
    try {
      if (tickMeter == null && GlobalGates.TIMELINE.mayBeOpen()) {
        beginSpan(callee, region);
      }
    } catch (VirtualMachineError tooLate) {
      // The call has started. The timeline counts its end as dropped.
    }
    return callee;
  }

  /** The slot of the row that takes a call: its path's if that can be kept, else its flat row. */
  private int slotFor(Frame caller, RegionName region) {
    boolean isTooDeep =
        caller.depth >= longestPath || caller.depth == MOST_OPEN || isFlat(caller.row);
    int parent = isTooDeep ? CallPaths.FLAT : caller.row;
    int slot = paths.slotOf(parent, region.id);
    if (paths.rowAt(slot) != CallPaths.NONE) {
      return slot;
    }
    if (!isTooDeep && paths.isFull()) {
      warnings.tooManyPaths(threadName);
      parent = CallPaths.FLAT;
    }
    if (paths.find(parent, region.id) == CallPaths.NONE) {
      addRows(parent, region);
    }
    return paths.slotOf(parent, region.id);
  }

  /** With a tick, gives the time since the last that was seen to the call that is running. */
  @SuppressWarnings("NonAtomicVolatileUpdate") // Only this thread writes the version.
  private void catchUp() {
    TickMeter meter = tickMeter;
    Ticks ticks = profiler.ticks;
    if (meter == null || ticks == null || !hasMissedATick()) {
      return;
    }
    long word = ticks.observe();
    long late = ticks.lateNanos();
    meter.version++;
    try {
      if (ticks.blamesOpenCall(ticks.timeOf(word, meter.lateNanos) - meter.nanos)) {
        meter.lateNanos = late;
      } else if (late != meter.lateNanos) {
        chargeLateTicks(meter, late);
      }
      long now = ticks.timeOf(word, late);
      if (now != meter.nanos) {
        timeOpenCalls(meter);
        meter.nanos = now;
        timeWatches.advance();
      }
    } finally {
      meter.version++;
    }
    tickSeen = ticks.isIdle() ? word - 1 : word;
  }

  private void timeOpenCalls(TickMeter meter) {
    indexAll();
    while (timed < depth) {
      Frame call = frameAt(timed + 1);
      timeWatches.enter(call.depth, call.caller.row, call.row, call.lastKept, call.outermost);
      call.start = meter.nanos;
      timed++;
      beginSpan(call, regionOf(call));
    }
  }

  @Override
  public void beginSpans() {
    if (tickMeter != null && profiler.isActive()) {
      closeAbandoned();
      catchUp();
      timeOpenCalls(tickMeter);
    }
  }

  @Override
  public int depth() {
    return profiler.isActive() ? depth : 0;
  }

  /** Lets late time pass in a call of its own, under the innermost that has a stopwatch. */
  private void chargeLateTicks(TickMeter meter, long late) {
    Frame caller = frameAt(timed);
    int slot = slotFor(caller, LATE_TICKS);
    int row = paths.rowAt(slot);
    int flat = isFlat(row) ? row : Stopwatches.NO_ROW;
    int lastKept =
        flat == Stopwatches.NO_ROW || isFlat(caller.row) ? Stopwatches.NO_ROW : caller.row;
    meter.lateSpan.start = meter.nanos;
    // It would pass for a slow call.
    boolean hasSpan = !CollectionSign.isWatched();
    if (hasSpan) {
      beginSpan(timed + 1, meter.lateSpan, LATE_TICKS);
    }
    timeWatches.enter(timed + 1, caller.row, row, lastKept, flat);
    paths.table[slot + 1]++;
    counts[WORDS * caller.row + UNKEPT_CALLEES] += flat == Stopwatches.NO_ROW ? 0 : 1;
    meter.nanos += late - meter.lateNanos;
    meter.lateNanos = late;
    // It takes no more stack than the entry did.
    timeWatches.exit(timed + 1, caller.row, row, lastKept, flat, false);
    if (hasSpan) {
      endSpan(timed + 1, meter.lateSpan);
    }
  }

  private int flatOf(int row) {
    return (int) count(row, FLAT_ROW);
  }

  private boolean isFlat(int row) {
    return row != CallPaths.ROOT && flatOf(row) == row;
  }

  /** Brings {@link #OPEN_AT} up to date. It costs each call at most one step. */
  private void indexAll() {
    while (indexed < depth) {
      Frame frame = frameAt(indexed + 1);
      int word = WORDS * flatOf(frame.row) + OPEN_AT;
      frame.outer = (int) counts[word];
      counts[word] = frame.depth;
      indexed++;
    }
  }

  /** Ends the call in a frame, and those inside it. */
  void exit(Frame frame) {
    if (frame.depth != depth || depth <= indexed || hasMissedATick()) {
      exitSlowly(frame);
    } else if (tickMeter != null) {
      depth = frame.depth - 1;
    } else {
      popPath(frame);
    }
  }

  private void popPath(Frame call) {
    timeWatches.exit(
        call.depth, call.caller.row, call.row, Stopwatches.NO_ROW, Stopwatches.NO_ROW, false);
    depth = call.depth - 1;
    try {
      endSpan(call.depth, call);
    } catch (VirtualMachineError tooLate) {
      // The call has ended. The timeline shows it as unfinished.
    }
  }

  private void exitSlowly(Frame frame) {
    if (frame.depth > depth) {
      return;
    }
    catchUp();
    indexAll();
    while (depth > frame.depth) {
      Frame inner = frameAt(depth);
      // A scope of the same region may have had no stack to close with, nor to say so.
      if (!inner.isAbandoned() && flatOf(inner.row) != flatOf(frame.row)) {
        warnings.closedOutOfOrder(regionOf(frame), regionOf(inner));
      }
      discard(inner, false);
    }
    popIndexed(frame, false);
  }

  private void popIndexed(Frame call, boolean endedEarlier) {
    int flat = flatOf(call.row);
    boolean isTimed = tickMeter == null || call.depth <= timed;
    if (isTimed) {
      timeWatches.exit(
          call.depth, call.caller.row, call.row, call.lastKept, call.outermost, endedEarlier);
    }
    counts[WORDS * flat + OPEN_AT] = call.outer;
    call.lastKept = Stopwatches.NO_ROW;
    call.outermost = Stopwatches.NO_ROW;
    call.skipped = 0;
    depth = call.depth - 1;
    indexed = depth;
    if (isTimed) {
      timed = depth;
      try {
        endSpan(call.depth, call);
      } catch (VirtualMachineError tooLate) {
        // The call has ended. The timeline shows it as unfinished.
      }
    }
  }

  private void closeAbandoned() {
    for (Frame inner = frameAt(depth); inner.isAbandoned(); inner = frameAt(depth)) {
      indexAll();
      discard(inner, true);
    }
  }

  private void discard(Frame innermost, boolean endedEarlier) {
    popIndexed(innermost, endedEarlier);
    innermost.caller.callee = null;
    innermost.caller.keptCallee = null;
    for (Frame unused = innermost; unused != null; unused = unused.callee) {
      unused.depth = Frame.DISCARDED;
    }
  }

  /** Notes a {@code begin} that started no call, so that its {@code end} ends none. */
  void skip(RegionName region) {
    Frame open = innermostOf(region);
    if (open != null) {
      open.skipped++;
    }
  }

  /** Ends the latest {@code begin} of a region; false if there is none. */
  boolean end(RegionName region) {
    Frame open = frameAt(depth);
    if (depth > 0
        && paths.regionOf(open.row) == region.id
        && open.skipped == 0
        && !open.isAbandoned()) {
      exit(open);
      return true;
    }
    return endSlowly(region);
  }

  private boolean endSlowly(RegionName region) {
    Frame open = innermostOf(region);
    if (open != null && open.skipped > 0) {
      open.skipped--;
    } else if (open != null) {
      exitSlowly(open);
    }
    return open != null;
  }

  private @Nullable Frame innermostOf(RegionName region) {
    closeAbandoned();
    if (depth == 0) {
      return null;
    }
    indexAll();
    int level = (int) count(paths.find(CallPaths.FLAT, idOf(region)), OPEN_AT);
    return level == 0 ? null : frames[level];
  }

  /** The thread's innermost open call or task, or null. */
  @Nullable Span innermost() {
    TaskSpan task = TimelineProbes.taskOf(owner, 0);
    return task != null && task.callDepth() >= depth ? task : depth == 0 ? null : frames[depth];
  }

  void closedElsewhere(Frame frame) {
    if (frame.row != CallPaths.ROOT && frame.row < paths.size()) {
      warnings.closedElsewhere(regionOf(frame));
    }
  }

  RegionName regionOf(Frame frame) {
    return RegionNames.get(paths.regionOf(frame.row));
  }

  /** Adds a sample to a user event. */
  void value(@Nullable String name, double value) {
    String key = String.valueOf(name);
    if (!Double.isFinite(value)) {
      warnings.notFinite(key);
    } else if (!events.addToKnown(key, value)) {
      pauseMeters();
      if (!events.addNew(key, value)) {
        warnings.tooManyEvents(key);
      }
      resumeMeters();
    }
  }

  // Growth.

  private int idOf(RegionName region) {
    if (region.id == 0) {
      RegionNames.number(region, warnings);
    }
    return region.id;
  }

  /** Adds what is missing of a region's flat row, and of its row under a parent. */
  private void addRows(int parent, RegionName region) {
    pauseMeters();
    indexAll();
    int flat = paths.find(CallPaths.FLAT, idOf(region));
    if (flat == CallPaths.NONE) {
      flat = addRow(CallPaths.FLAT, region.id, paths.size(), 0);
    }
    if (paths.find(parent, region.id) == CallPaths.NONE) {
      addRow(parent, region.id, flat, count(flat, OPEN_AT));
    }
    resumeMeters();
  }

  private int addRow(int parent, int region, int flat, long openAt) {
    int row = paths.size();
    if (WORDS * row == counts.length) {
      int rows = CallPaths.grown(row);
      for (Stopwatches ofMetric : stopwatches) {
        ofMetric.reserveRows(rows);
      }
      long[] more = Arrays.copyOf(counts, WORDS * rows);
      VarHandle.releaseFence();
      counts = more;
    }
    counts[WORDS * row + FLAT_ROW] = flat;
    counts[WORDS * row + OPEN_AT] = openAt;
    return paths.add(parent, region);
  }

  private void pauseMeters() {
    for (Stopwatches ofMetric : stopwatches) {
      ofMetric.meter.pause();
    }
  }

  private void resumeMeters() {
    for (Stopwatches ofMetric : stopwatches) {
      ofMetric.meter.resume();
    }
  }

  // The reader's side.

  long count(int row, int word) {
    return counts[WORDS * row + word];
  }

  /** The root, then the open calls. If the thread is busy, they may be of different moments. */
  @Nullable Frame[] openFrames() {
    return Arrays.copyOf(frames, depth + 1);
  }

  /** The open call at a depth from 1; null if the thread has left it, or it is abandoned. */
  @Nullable Frame openAt(int level) {
    @Nullable Frame[] all = frames;
    Frame call = level <= depth && level < all.length ? all[level] : null;
    return call == null || call.isAbandoned() ? null : call;
  }

  /** When an open call began. One that has seen no tick did so since the last that was seen. */
  long startOf(Frame call) {
    return tickMeter == null || call.depth <= timed ? call.start : tickMeter.nanos;
  }
}
