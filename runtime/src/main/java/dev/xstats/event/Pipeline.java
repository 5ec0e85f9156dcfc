package dev.xstats.event;

import dev.xstats.host.Clock;
import dev.xstats.host.GlobalGates;
import dev.xstats.host.Handles;
import dev.xstats.host.Position;
import dev.xstats.host.Positions;
import dev.xstats.host.Threads;
import dev.xstats.model.RowName;
import dev.xstats.text.Messages;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/**
 * Carries events from the threads that cause them to the sinks. A platform thread writes a {@link
 * Records record} into a ring of its own, with no lock, atomic instruction or allocation, and one
 * {@link Writer} does everything else.
 */
public final class Pipeline {
  static {
    Handles.initialize(
        MethodHandles.lookup(),
        GlobalGates.class,
        Ring.class,
        Position.class,
        Positions.class,
        Threads.class);
  }

  private static final long PAUSE = Records.header(Records.PAUSE, ' ', 0);

  final Names names = new Names();
  final Losses losses = new Losses();
  final Buffers buffers;
  private final Outflow outflow;
  private final boolean waitsForRoom;
  private volatile boolean flushesEachEvent;

  /** Makes a pipeline, which takes memory and a thread only as events and sinks come. */
  public Pipeline(long bufferBytes, boolean waitsForRoom) {
    this.buffers = new Buffers(bufferBytes);
    this.outflow = new Outflow(buffers, names, losses);
    this.waitsForRoom = waitsForRoom;
  }

  /** The sinks' side. */
  public Outflow outflow() {
    return outflow;
  }

  /** From now on an event is written before the call that traced it returns. */
  public void flushEachEvent() {
    flushesEachEvent = true;
  }

  /** How many events were not written; one that several sinks missed counts for each. */
  public long dropped() {
    return losses.total();
  }

  /** The number by which records name a row. */
  public int idOf(RowName row) {
    return names.rows.idOf(row);
  }

  /** Traces a message, cut to the limit. */
  public void putMessage(
      char category,
      @Nullable String message,
      boolean withPosition,
      @Nullable String file,
      int line) {
    String text = Messages.cut(message);
    long header = Records.textHeader(Records.MESSAGE, category, text.length());
    put(header, text.length(), 0, text, withPosition, file, line);
  }

  /**
   * Traces an event of the current thread.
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
    long nanos = Clock.nanos();
    put(buffers.producer(), header, nanos, value, extra, text, withPosition, file, line);
  }

  /** Notes the token of the timer whose duration this thread traces next. */
  public void stoppingTimer(long start) {
    ThreadNotes notes = timerNotes(buffers.producer());
    if (notes != null) {
      notes.timerStart = start;
    }
  }

  /** A virtual thread is given notes only for a timeline, where a span must be placed exactly. */
  private static @Nullable ThreadNotes timerNotes(@Nullable Producer producer) {
    if (producer != null) {
      return producer.notes;
    }
    return GlobalGates.TIMELINE.isOpen() ? TimelineProbes.active().notes() : null;
  }

  /**
   * As {@link #put}, for a duration. A timer's ends when the timer stopped, which saves a reading
   * of the clock; one that the program measured itself ends now.
   */
  public void putDuration(
      long header,
      long duration,
      long extra,
      @Nullable String text,
      boolean withPosition,
      @Nullable String file,
      int line) {
    Producer producer = buffers.producer();
    ThreadNotes notes = timerNotes(producer);
    long start = 0;
    if (notes != null) {
      start = notes.timerStart;
      notes.timerStart = 0;
    }
    long end = start != 0 && duration > 0 ? start + duration : Clock.nanos();
    put(producer, header, end, duration, extra, text, withPosition, file, line);
  }

  private void put(
      @Nullable Producer producer,
      long header,
      long nanos,
      long value,
      long extra,
      @Nullable String text,
      boolean withPosition,
      @Nullable String file,
      int line) {
    long position = withPosition ? positionOf(producer, file, line) : 0;
    Ring ring = producer == null ? null : producer.ring;
    if (producer != null && ring != null && ring.hasRoom(header)) {
      ring.put(header, nanos, producer.threadId, position, value, extra, text);
    } else {
      putSlowly(producer, header, nanos, position, value, extra, text);
    }
    if (flushesEachEvent) {
      outflow.flush();
    }
  }

  /** Traces an event of the timeline, whose time the caller has read. */
  void putAt(long header, long nanos, long value, long extra, @Nullable String text) {
    Producer producer = buffers.producer();
    Ring ring = producer == null ? null : producer.ring;
    if (producer != null && ring != null && ring.hasRoom(header)) {
      ring.put(header, nanos, producer.threadId, 0, value, extra, text);
    } else {
      putSlowly(producer, header, nanos, 0, value, extra, text);
    }
    if (flushesEachEvent && buffers.history == null) {
      outflow.flush();
    }
  }

  private long positionOf(@Nullable Producer producer, @Nullable String ownFile, int ownLine) {
    Position position = producer != null ? producer.position : Positions.peek();
    String file = position == null ? null : position.file();
    if (position != null && file != null) {
      return encode(file, position.line());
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
      @Nullable String text) {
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
      long room = paused ? Records.withPause(header) : header;
      // An own ring's lock is taken only here, and by the writer to wake its thread.
      synchronized (ring) {
        if (ring.hasRoom(room) || findRoom(ring, room)) {
          ring.put(header, nanos, thread, position, value, extra, text);
          if (paused) {
            long now = Clock.nanos();
            ring.put(PAUSE, now, thread, 0, now - pausedAt, 0, null);
          }
          return;
        }
      }
      if (spill(producer != null && own != null ? producer.oldest : ring)) {
        continue;
      }
      outflow.watch();
      if (!mayWait(header)) {
        drop(header, "the event buffers are full (see XSTATS_BUFFERSIZE and XSTATS_OVERFLOW)");
        return;
      }
      if (!paused && GlobalGates.TIMELINE.isOpen()) {
        paused = true;
        pausedAt = Clock.nanos();
      }
      ring.awaitRoom(room, Outflow.TICK_MILLIS);
    }
  }

  private boolean mayWait(long header) {
    return waitsForRoom
        && outflow.isRunning()
        && !(buffers.history != null && Records.isTimelineOnly(header));
  }

  /** Empties a chain of rings into the history, if there is one and no sink wants their events. */
  private boolean spill(@Nullable Ring oldest) {
    History history = buffers.history;
    if (history == null) {
      return false;
    }
    for (Ring ring = oldest; ring != null; ring = ring.next) {
      // Read first: what a new sink is owed is published after it was added.
      long end = ring.published();
      if (!outflow.outlets().isEmpty()) {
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
    outflow.wake();
    return ring.reserve(header, ring.capacity());
  }

  private void drop(long header, String cause) {
    losses.countUnbuffered(header);
    losses.warn(cause);
  }
}
