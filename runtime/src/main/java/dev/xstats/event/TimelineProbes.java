package dev.xstats.event;

import dev.xstats.config.Letters;
import dev.xstats.host.Clock;
import dev.xstats.host.GlobalGates;
import dev.xstats.host.Handles;
import dev.xstats.host.ThreadRecord;
import dev.xstats.host.ThreadRecords;
import dev.xstats.host.Threads;
import dev.xstats.text.Messages;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Puts the events that only a timeline has into the pipeline. Callers have passed its gate. */
public final class TimelineProbes {
  static {
    Handles.initialize(
        MethodHandles.lookup(), Letters.class, Messages.class, Span.class, SpanKeys.class);
  }

  /** A thread's profiled calls, which a higher layer keeps. */
  public interface Calls {
    /** How many are open. */
    int depth();

    /** Starts the spans of those that are open and have seen no tick yet. */
    void beginSpans();
  }

  private static final char NO_LETTER = EventRecords.NO_LETTER;
  private static final int SERIAL_BITS = 40;
  private static final long LAST_SERIAL = (1L << SERIAL_BITS) - 1;

  /** A platform thread takes serial numbers this many at a time, to spare it an atomic add. */
  private static final int SERIALS_AT_ONCE = 256;

  private static final AtomicInteger IDS = new AtomicInteger();

  /** Set before the gate opens, and kept after it closes, for the probes that had passed it. */
  private static @Nullable TimelineProbes active;

  private final Pipeline pipeline;
  private final long rankBits;
  private final SpanWriter spans;
  private final ThreadNames threadNames;
  private final AtomicLong serials = new AtomicLong();

  private final int id = IDS.incrementAndGet();

  /** Gives the current thread's CPU time, if tasks are to have it. */
  private volatile @Nullable LongSupplier cpuClock;

  /** Makes the probes for a timeline that has not started, and for those that overlap it. */
  public TimelineProbes(Pipeline pipeline, int rank) {
    this.pipeline = pipeline;
    this.threadNames = new ThreadNames(pipeline.bufferBytes);
    this.spans = new SpanWriter(pipeline);
    this.rankBits = (long) rank << SERIAL_BITS;
  }

  /** The probes, for a caller that has passed the gate. */
  public static TimelineProbes active() {
    TimelineProbes seen = active;
    return seen != null ? seen : activeAfterFence();
  }

  /** Pairs with the fence of Gate: the read of the gate itself was a plain one. */
  private static TimelineProbes activeAfterFence() {
    VarHandle.loadLoadFence();
    return Objects.requireNonNull(active);
  }

  /** Makes these the probes of the process. */
  public void activate() {
    pipeline.buffers.keepNamesIn(threadNames);
    active = this;
  }

  /** Lets go of the threads' names, once the last timeline has ended. */
  public void deactivate() {
    pipeline.buffers.keepNamesIn(null);
  }

  /** Undoes {@link #keepNewest}. */
  public void keepNothing() {
    pipeline.buffers.history = null;
  }

  /** Makes the pipeline keep the newest events, and returns where. */
  public EventHistory keepNewest(long bytes) {
    EventHistory history = new EventHistory(bytes, pipeline.names);
    pipeline.buffers.history = history;
    return history;
  }

  /** The names of the threads in its events. */
  public ThreadNames threadNames() {
    return threadNames;
  }

  /** How many events of any kind have missed the buffers so far. */
  public long unbuffered() {
    return pipeline.dropped.unbuffered(true);
  }

  /** Gives tasks' spans their CPU time, by a clock that is negative where it has none. */
  public void readCpuBy(LongSupplier clock) {
    cpuClock = clock;
  }

  /** Whether only slow spans are kept. */
  public boolean isFiltering() {
    return pipeline.slow.isFiltering();
  }

  private TimelineState state() {
    return stateOf(ThreadRecords.current());
  }

  private TimelineState stateOf(ThreadRecord thread) {
    if (thread.timeline instanceof TimelineState own && own.timeline == id) {
      return own;
    }
    TimelineState fresh = new TimelineState(id);
    thread.timeline = fresh;
    return fresh;
  }

  /** Begins the span of the current thread's call at a depth. */
  public void beginCall(
      ThreadRecord thread, int depth, Span call, long cpuNanos, char category, int region) {
    OpenSpans open = stateOf(thread).open;
    long key = SpanKeys.of(SpanKeys.CALL, depth, call.start);
    long header = EventRecords.header(EventRecords.BEGIN, category, region);
    call.begunOn = 0;
    if (spans.beginAtOnce(thread, open, key, header, call.start, cpuNanos)) {
      call.begunOn = id;
    } else {
      spans.begin(open, key, header, call.start, cpuNanos);
    }
  }

  /** Ends the span of the current thread's call at a depth. */
  public void endCall(ThreadRecord thread, int depth, Span call, long nanos, long cpuNanos) {
    long key = SpanKeys.of(SpanKeys.CALL, depth, call.start);
    if (call.begunOn == id) {
      call.begunOn = 0;
      spans.endAtOnce(thread, key, nanos, cpuNanos, call);
    } else {
      spans.end(stateOf(thread).open, key, nanos, cpuNanos, call);
    }
  }

  /** One of a thread's open tasks, by how many are open inside it; null past the outermost. */
  public static @Nullable TaskSpan taskOf(ThreadRecord thread, int fromInnermost) {
    if (thread.timeline instanceof TimelineState state
        && state.taskDepth > fromInnermost
        && state.timeline == active().id
        && GlobalGates.TIMELINE.mayBeOpen()) {
      // Another thread may read the depth and the array at different moments.
      @Nullable TaskSpan[] tasks = state.tasks;
      int index = state.taskDepth - 1 - fromInnermost;
      return index >= 0 && index < tasks.length ? tasks[index] : null;
    }
    return null;
  }

  /** The name of a task's profiler. */
  public String nameOf(TaskSpan task) {
    return pipeline.names.task(task.name);
  }

  /** Records what was seen of another thread's open span. A fact is a {@code Long} or text. */
  public void stack(List<Map.Entry<String, Object>> facts, Span span, long nanos) {
    spans.writeStack(facts, span, nanos);
  }

  /** Records a pause of the JVM that ended at a reading of the clock. */
  public void jvmPause(String cause, long end, long nanos) {
    putNamed(EventRecords.header(EventRecords.JVM_PAUSE, NO_LETTER, 0), end, cause, nanos);
  }

  /** The number by which spans name the tasks of a profiler. */
  public int idOfTask(String name) {
    return pipeline.names.tasks.idOf(Messages.truncate(name));
  }

  /** Begins the span of a task's run, and returns its key. */
  public long beginTask(int name) {
    ThreadRecord thread = ThreadRecords.current();
    TimelineState state = stateOf(thread);
    state.taskDepth = Math.min(state.taskDepth, SpanKeys.DEEPEST - 1);
    TaskSpan task = state.nextTask();
    task.callDepth = callsAround(thread);
    task.name = name;
    task.annotationCount = 0;
    task.start = Clock.nanos();
    long key = begin(state, SpanKeys.TASK, state.taskDepth + 1, name, task.start);
    state.taskDepth++;
    return key;
  }

  /** Prepares for a span that is no call, and returns how many calls are open around it. */
  private int callsAround(ThreadRecord thread) {
    if (isFiltering()) {
      // So that a virtual thread is found, should the span be slow.
      ThreadRecords.list(thread);
    }
    if (!(thread.callStack instanceof Calls calls)) {
      return 0;
    }
    if (isFiltering()) {
      calls.beginSpans();
    }
    return calls.depth();
  }

  private long begin(TimelineState state, int family, int depth, int name, long nanos) {
    long key = SpanKeys.of(family, depth, nanos);
    spans.begin(
        state.open,
        key,
        EventRecords.header(EventRecords.BEGIN, NO_LETTER, name),
        nanos,
        cpuNanos());
    return key;
  }

  private long cpuNanos() {
    LongSupplier clock = cpuClock;
    return clock == null ? EventRecords.NO_CPU : clock.getAsLong();
  }

  /** Ends the span of a task's run, on the thread that began it. */
  public void endTask(long key) {
    TimelineState state = state();
    int depth = SpanKeys.depth(key);
    TaskSpan task = depth <= state.taskDepth ? state.tasks[depth - 1] : null;
    state.taskDepth = Math.min(state.taskDepth, depth - 1);
    spans.end(state.open, key, Clock.nanos(), cpuNanos(), task);
  }

  /** Begins idle time, unless the thread is idle already. */
  public void beginIdle() {
    ThreadRecord thread = ThreadRecords.current();
    TimelineState state = stateOf(thread);
    if (state.idleDepth == 0) {
      callsAround(thread);
      state.idleKey = begin(state, SpanKeys.IDLE, 1, 0, Clock.nanos());
    }
    state.idleDepth += state.idleDepth < Integer.MAX_VALUE ? 1 : 0;
  }

  /** Undoes one {@link #beginIdle}, if there is one. */
  public void endIdle() {
    TimelineState state = state();
    if (state.idleDepth > 0 && --state.idleDepth == 0) {
      spans.end(state.open, state.idleKey, Clock.nanos(), cpuNanos(), null);
    }
  }

  /** Records the sending of a message, and returns its link. */
  public long send(char category, long bytes) {
    long link = rankBits | (1 + (nextSerial() - 1) % LAST_SERIAL);
    putLink(EventRecords.SEND, category, bytes, link);
    return link;
  }

  private long nextSerial() {
    if (Threads.isVirtual(Thread.currentThread())) {
      return serials.incrementAndGet();
    }
    TimelineState state = state();
    if (state.serial == state.lastOwnSerial) {
      state.lastOwnSerial = serials.addAndGet(SERIALS_AT_ONCE);
      state.serial = state.lastOwnSerial - SERIALS_AT_ONCE;
    }
    return ++state.serial;
  }

  /** Records the receipt of a message. */
  public void receive(char category, long link) {
    putLink(EventRecords.RECEIVE, category, 0, link);
  }

  private void putLink(int kind, char category, long bytes, long link) {
    long header = EventRecords.withPeer(EventRecords.header(kind, Letters.normalize(category), 0));
    pipeline.putAt(header, Clock.nanos(), bytes, link, null);
  }

  /** Records a mark. */
  public void mark(char category, @Nullable String text) {
    String kept = Messages.truncate(text);
    long header =
        EventRecords.textHeader(EventRecords.MARK, Letters.normalize(category), kept.length());
    pipeline.putAt(header, Clock.nanos(), kept.length(), 0, kept);
  }

  /** Records a value of a counter track. */
  public void value(char category, @Nullable String name, long value) {
    putNamed(EventRecords.NAMED_LONG, category, name, value);
  }

  /** Records a value of a counter track, unless it is NaN or infinite. */
  public void value(char category, @Nullable String name, double value) {
    if (Double.isFinite(value)) {
      putNamed(EventRecords.NAMED_DOUBLE, category, name, Double.doubleToRawLongBits(value));
    }
  }

  private void putNamed(int kind, char category, @Nullable String name, long value) {
    putNamed(
        EventRecords.header(kind, Letters.normalize(category), 0),
        Clock.nanos(),
        String.valueOf(name),
        value);
  }

  private void putNamed(long header, long nanos, String name, long value) {
    String text = EventRecords.asName(name);
    pipeline.putAt(
        EventRecords.withInstance(header, text), nanos, value, EventRecords.instance(text), text);
  }

  /** Records how much of the heap is in use. */
  public void memory() {
    Runtime jvm = Runtime.getRuntime();
    // The heap may shrink between the two readings.
    long used = Math.max(0, jvm.totalMemory() - jvm.freeMemory());
    pipeline.putAt(
        EventRecords.header(EventRecords.MEMORY, NO_LETTER, 0), Clock.nanos(), used, 0, null);
  }
}
