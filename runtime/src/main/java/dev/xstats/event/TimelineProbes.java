package dev.xstats.event;

import dev.xstats.config.Letters;
import dev.xstats.host.Clock;
import dev.xstats.host.Handles;
import dev.xstats.host.ThreadRecord;
import dev.xstats.host.ThreadRecords;
import dev.xstats.host.Threads;
import dev.xstats.text.Messages;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Puts the events that only a timeline has into the pipeline. Callers have passed its gate. */
public final class TimelineProbes {
  static {
    Handles.initialize(MethodHandles.lookup(), Letters.class, Messages.class, SpanKeys.class);
  }

  private static final char NO_LETTER = ' ';
  private static final long END = EventRecords.header(EventRecords.END, NO_LETTER, 0);
  private static final int SERIAL_BITS = 40;
  private static final long LAST_SERIAL = (1L << SERIAL_BITS) - 1;

  /** A platform thread takes serial numbers this many at a time, to spare it an atomic add. */
  private static final int SERIALS_AT_ONCE = 256;

  private static final AtomicInteger IDS = new AtomicInteger();

  /** Set before the gate opens, and kept after it closes, for the probes that had passed it. */
  private static @Nullable TimelineProbes active;

  private final Pipeline pipeline;
  private final long rankBits;
  private final ThreadNames threadNames = new ThreadNames();
  private final AtomicLong serials = new AtomicLong();

  private final int id = IDS.incrementAndGet();

  /** Makes the probes for a timeline that has not started, and for those that overlap it. */
  public TimelineProbes(Pipeline pipeline, int rank) {
    this.pipeline = pipeline;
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

  private TimelineState state() {
    ThreadRecord thread = ThreadRecords.current();
    if (thread.timeline instanceof TimelineState own && own.timeline == id) {
      return own;
    }
    TimelineState fresh = new TimelineState(id);
    thread.timeline = fresh;
    return fresh;
  }

  /** Begins the span of a profiled call. */
  public void beginCall(long key, long nanos, char category, int region) {
    pipeline.putAt(EventRecords.header(EventRecords.BEGIN, category, region), nanos, key, 0, null);
  }

  /** Ends the span of a profiled call. */
  public void endCall(long key, long nanos) {
    pipeline.putAt(END, nanos, key, 0, null);
  }

  /** The number by which spans name the tasks of a profiler. */
  public int idOfTask(String name) {
    return pipeline.names.tasks.idOf(Messages.truncate(name));
  }

  /** Begins the span of a task's run, and returns its key. */
  public long beginTask(int name) {
    TimelineState state = state();
    state.taskDepth = Math.min(state.taskDepth + 1, SpanKeys.DEEPEST);
    return begin(SpanKeys.TASK, state.taskDepth, name);
  }

  private long begin(int family, int depth, int name) {
    long now = Clock.nanos();
    long key = SpanKeys.of(family, depth, now);
    pipeline.putAt(EventRecords.header(EventRecords.BEGIN, NO_LETTER, name), now, key, 0, null);
    return key;
  }

  /** Ends the span of a task's run, on the thread that began it. */
  public void endTask(long key) {
    TimelineState state = state();
    state.taskDepth = Math.min(state.taskDepth, SpanKeys.depth(key) - 1);
    pipeline.putAt(END, Clock.nanos(), key, 0, null);
  }

  /** Begins idle time, unless the thread is idle already. */
  public void beginIdle() {
    TimelineState state = state();
    if (state.idleDepth == 0) {
      state.idleKey = begin(SpanKeys.IDLE, 1, 0);
    }
    state.idleDepth += state.idleDepth < Integer.MAX_VALUE ? 1 : 0;
  }

  /** Undoes one {@link #beginIdle}, if there is one. */
  public void endIdle() {
    TimelineState state = state();
    if (state.idleDepth > 0 && --state.idleDepth == 0) {
      pipeline.putAt(END, Clock.nanos(), state.idleKey, 0, null);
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
    String whole = String.valueOf(name);
    String text = whole.substring(0, Math.min(whole.length(), EventRecords.LONGEST_INSTANCE));
    long header =
        EventRecords.withInstance(EventRecords.header(kind, Letters.normalize(category), 0), text);
    pipeline.putAt(header, Clock.nanos(), value, EventRecords.instance(text), text);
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
