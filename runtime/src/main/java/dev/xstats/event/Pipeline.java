package dev.xstats.event;

import dev.xstats.host.Clock;
import dev.xstats.host.GlobalGates;
import dev.xstats.host.Handles;
import dev.xstats.host.ThreadRecord;
import dev.xstats.host.ThreadRecords;
import dev.xstats.host.Threads;
import dev.xstats.model.RowName;
import dev.xstats.text.Messages;
import java.lang.invoke.MethodHandles;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Carries events from the threads that cause them to the sinks. A platform thread writes a {@link
 * EventRecords record} into a ring of its own, with no lock, atomic instruction or allocation, and
 * one {@link WriterThread} does everything else. An event whose probe fails is counted as dropped.
 */
public final class Pipeline {
  static {
    Handles.initialize(
        MethodHandles.lookup(),
        ArgumentWords.class,
        CopiedArguments.class,
        EnumNames.class,
        GlobalGates.class,
        LockSupport.class,
        Ring.class,
        ThreadRecords.class,
        Threads.class);
  }

  private static final long MESSAGE = EventRecords.header(EventRecords.MESSAGE, ' ', 0);
  private static final long PAUSE = EventRecords.header(EventRecords.PAUSE, ' ', 0);

  final EventNames names = new EventNames();
  final DroppedEvents dropped = new DroppedEvents();
  final SlowSpans slow = new SlowSpans();
  final Buffers buffers;
  private final SinkDispatcher dispatcher;
  final long bufferBytes;
  private final boolean waitsForRoom;
  private final AtomicInteger forbiddenToWait = new AtomicInteger();
  private volatile boolean flushesEachEvent;

  /** Makes a pipeline, which takes memory and a thread only as events and sinks come. */
  public Pipeline(long bufferBytes, boolean waitsForRoom) {
    this.bufferBytes = bufferBytes;
    this.buffers = new Buffers(bufferBytes);
    this.dispatcher = new SinkDispatcher(buffers, names, dropped);
    this.waitsForRoom = waitsForRoom;
  }

  /** The sinks' side. */
  public SinkDispatcher dispatcher() {
    return dispatcher;
  }

  /** The thresholds. */
  public SlowSpans slow() {
    return slow;
  }

  /** From now on an event is written before the call that traced it returns. */
  public void flushEachEvent() {
    flushesEachEvent = true;
  }

  /** How many events were not written; one that several sinks missed counts for each. */
  public long dropped() {
    return dropped.total();
  }

  /** The number by which records name a row. */
  public int idOf(RowName row) {
    return names.rows.idOf(row);
  }

  /** Traces a message, shortened to the limit. */
  public void putMessage(
      char category,
      @Nullable String message,
      boolean withPosition,
      @Nullable String file,
      int line) {
    String text;
    try {
      text = Messages.truncate(message);
    } catch (OutOfMemoryError full) {
      dropped.countFailed(MESSAGE, full);
      return;
    }
    long header = EventRecords.textHeader(EventRecords.MESSAGE, category, text.length());
    put(header, text.length(), 0, text, withPosition, file, line);
  }

  /**
   * Starts a message that the writer is to format.
   *
   * @param format a constant, since it is kept for good
   * @return what takes its arguments, or null if it was dropped
   */
  @Nullable CopiedArguments beginMessage(char category, String format, boolean withPosition) {
    try {
      ParsedFormat parsed = names.formats.find(format);
      Producer producer = buffers.producer();
      CopiedArguments copy = producer == null ? null : producer.arguments;
      // One that is in use belongs to an outer message, or to one that was never finished.
      if (copy == null || copy.isInUse) {
        copy = CopiedArguments.makeFor(this, producer);
      }
      return copy.begin(category, format, parsed, withPosition);
    } catch (Throwable failure) {
      dropMessage(failure);
      return null;
    }
  }

  void dropMessage(Throwable failure) {
    fail(MESSAGE, failure);
  }

  String format(int id) {
    return names.formats.get(id).text;
  }

  /** Traces a message that the writer is to format. */
  void putCopy(CopiedArguments copy, @Nullable String file, int line) {
    long header = EventRecords.printfHeader(copy.category, copy.formatId, copy.length);
    try {
      long nanos = Clock.nanos();
      put(
          copy.producer,
          header,
          nanos,
          copy.types,
          0,
          null,
          copy.words,
          copy.withPosition,
          file,
          line);
    } catch (Throwable failure) {
      fail(header, failure);
    }
    copy.isInUse = false;
    if (flushesEachEvent) {
      flushForProbe();
    }
  }

  /** Formats and traces a message in the syntax of {@link java.util.Formatter}. */
  public void putFormatted(
      char category,
      @Nullable String format,
      @Nullable Object @Nullable [] args,
      boolean withPosition,
      @Nullable String file,
      int line) {
    String text;
    try {
      text = Printf.format(format, args);
    } catch (Throwable failure) {
      dropped.countFailed(MESSAGE, failure);
      return;
    }
    putMessage(category, text, withPosition, file, line);
  }

  /**
   * Traces an event of the current thread, now.
   *
   * @param file the probe's own, for when the thread has no position; null if it was not woven
   */
  public void put(
      long header,
      long value,
      long extra,
      @Nullable String text,
      boolean withPosition,
      @Nullable String file,
      int line) {
    try {
      long nanos = Clock.nanos();
      put(buffers.producer(), header, nanos, value, extra, text, null, withPosition, file, line);
    } catch (Throwable failure) {
      fail(header, failure);
    }
    if (flushesEachEvent) {
      flushForProbe();
    }
  }

  /**
   * Notes the start of the timer whose duration this thread traces next, for generated code that
   * does not pass it. A virtual thread is given a record only for a timeline, where a span must be
   * placed exactly.
   */
  public void stoppingTimer(long start) {
    if (!Threads.isVirtual(Thread.currentThread()) || GlobalGates.TIMELINE.isSetOpen()) {
      try {
        ThreadRecords.current().stoppingTimer = start;
      } catch (OutOfMemoryError full) {
        // The duration is then dropped too, or else ends when it is traced.
      }
    }
  }

  /**
   * Traces a duration of the current thread. A timer's ends when the timer stopped, which saves a
   * reading of the clock; one that the program measured itself ends now.
   *
   * @param start the timer's start; 0 if there is none, or {@link #stoppingTimer} was given it
   */
  public void putDuration(
      long header,
      long start,
      long duration,
      long extra,
      @Nullable String text,
      boolean withPosition,
      @Nullable String file,
      int line) {
    try {
      slow.ended(duration);
      if (!slow.keeps(duration)) {
        if (start == 0) {
          takeStoppingTimer(ThreadRecords.currentIfAny());
        }
        return;
      }
      Producer producer = buffers.producer();
      long from = start != 0 ? start : takeStoppingTimer(recordOf(producer));
      long end = from != 0 && duration > 0 ? from + duration : Clock.nanos();
      put(producer, header, end, duration, extra, text, null, withPosition, file, line);
    } catch (Throwable failure) {
      fail(header, failure);
    }
    if (flushesEachEvent) {
      flushForProbe();
    }
  }

  private static @Nullable ThreadRecord recordOf(@Nullable Producer producer) {
    return producer != null ? producer.thread : ThreadRecords.currentIfAny();
  }

  private static long takeStoppingTimer(@Nullable ThreadRecord thread) {
    if (thread == null) {
      return 0;
    }
    long start = thread.stoppingTimer;
    thread.stoppingTimer = 0;
    return start;
  }

  private void put(
      @Nullable Producer producer,
      long header,
      long nanos,
      long value,
      long extra,
      @Nullable String text,
      long @Nullable [] arguments,
      boolean withPosition,
      @Nullable String file,
      int line) {
    long position = withPosition ? positionOf(recordOf(producer), file, line) : 0;
    Ring ring = producer == null ? null : producer.ring;
    if (producer != null && ring != null && ring.hasRoom(header)) {
      ring.put(header, nanos, producer.threadId, position, value, extra, text, arguments);
    } else {
      putSlowly(producer, header, nanos, position, value, extra, text, arguments);
    }
  }

  /** Traces an event of the timeline, whose time the caller has read. */
  void putAt(long header, long nanos, long value, long extra, @Nullable String text) {
    putAt(null, header, nanos, value, extra, text);
  }

  /** Traces such an event; a caller that has the current thread's record saves its look-up. */
  void putAt(
      @Nullable ThreadRecord thread,
      long header,
      long nanos,
      long value,
      long extra,
      @Nullable String text) {
    try {
      Producer producer = thread == null ? buffers.producer() : buffers.producerOf(thread);
      Ring ring = producer == null ? null : producer.ring;
      if (producer != null && ring != null && ring.hasRoom(header)) {
        ring.put(header, nanos, producer.threadId, 0, value, extra, text, null);
      } else {
        putSlowly(producer, header, nanos, 0, value, extra, text, null);
      }
    } catch (Throwable failure) {
      fail(header, failure);
    }
    if (flushesEachEvent && buffers.history == null) {
      flushForProbe();
    }
  }

  /** An overflow goes to the caller, as from any call, and then the event did not happen. */
  private void fail(long header, Throwable failure) {
    if (failure instanceof StackOverflowError overflow) {
      throw overflow;
    }
    dropped.countFailed(header, failure);
  }

  private void flushForProbe() {
    try {
      dispatcher.flush();
    } catch (OutOfMemoryError | StackOverflowError noRoom) {
      // The event is in the buffers, and the writer takes it soon.
    }
  }

  private long positionOf(@Nullable ThreadRecord thread, @Nullable String ownFile, int ownLine) {
    String file = thread == null ? null : thread.position.file();
    if (thread != null && file != null) {
      return encode(file, thread.position.line());
    }
    return ownFile != null ? encode(ownFile, ownLine) : 0;
  }

  private long encode(String file, int line) {
    return (long) names.fileId(file, line) << 32 | Integer.toUnsignedLong(line);
  }

  private void putSlowly(
      @Nullable Producer producer,
      long header,
      long nanos,
      long position,
      long value,
      long extra,
      @Nullable String text,
      long @Nullable [] arguments) {
    if (producer != null && producer.isWriter) {
      drop(header, "a trace sink is itself tracing");
      return;
    }
    long thread = producer != null ? producer.threadId : Threads.idHint(Thread.currentThread());
    Ring own = producer == null ? null : ownRing(producer, header);
    Ring ring = own != null ? own : buffers.sharedRing(thread);
    boolean paused = false;
    long pausedAt = 0;
    while (true) {
      long room = paused ? EventRecords.withPause(header) : header;
      // An own ring's lock is taken only here, and by the writer to wake its thread.
      synchronized (ring) {
        if (ring.hasRoom(room) || findRoom(ring, room)) {
          ring.put(header, nanos, thread, position, value, extra, text, arguments);
          if (paused) {
            long now = Clock.nanos();
            ring.put(PAUSE, now, thread, 0, now - pausedAt, 0, null, null);
          }
          return;
        }
      }
      if (spill(producer != null && own != null ? producer.oldest : ring)) {
        continue;
      }
      dispatcher.checkWriter();
      if (!mayWait(header)) {
        drop(header, "the event buffers are full (see XSTATS_BUFFERSIZE and XSTATS_OVERFLOW)");
        return;
      }
      if (!paused && GlobalGates.TIMELINE.isSetOpen()) {
        paused = true;
        pausedAt = Clock.nanos();
      }
      ring.awaitRoom(room, Clock.POLL_MILLIS);
    }
  }

  /** Has full buffers drop events, whatever the settings said, until the result is run once. */
  public Runnable forbidWaiting() {
    forbiddenToWait.incrementAndGet();
    return forbiddenToWait::decrementAndGet;
  }

  private boolean mayWait(long header) {
    return waitsForRoom
        && forbiddenToWait.get() == 0
        && dispatcher.isRunning()
        && !(buffers.history != null && EventRecords.isTimelineOnly(header));
  }

  /** Empties a chain of rings into the history, if there is one and no sink wants their events. */
  private boolean spill(@Nullable Ring oldest) {
    EventHistory history = buffers.history;
    if (history == null) {
      return false;
    }
    for (Ring ring = oldest; ring != null; ring = ring.next) {
      // Read first: what a new sink is owed is published after it was added.
      long end = ring.published();
      if (!dispatcher.attachedSinks().isEmpty()) {
        return false;
      }
      history.take(ring, end);
    }
    return true;
  }

  /** The producer's ring, made or grown if need be; null if it must use a shared one. */
  private @Nullable Ring ownRing(Producer producer, long header) {
    Ring ring = producer.ring;
    if (ring != null) {
      return ring.reserve(header, ring.capacity() / 2) ? ring : buffers.grow(producer, ring);
    }
    buffers.offerRing(producer);
    producer.hasShared |= producer.ring == null;
    return producer.ring;
  }

  /** Wakes the writer when a ring is half full, so that it is rarely full. */
  private boolean findRoom(Ring ring, long header) {
    if (ring.reserve(header, ring.capacity() / 2)) {
      return true;
    }
    dispatcher.wake();
    return ring.reserve(header, ring.capacity());
  }

  private void drop(long header, String cause) {
    // Counted last: if the warning fails, that counts the event.
    dropped.warn(cause);
    dropped.countUnbuffered(header);
  }
}
