package dev.xstats.event;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.xstats.host.Clock;
import dev.xstats.host.Daemons;
import dev.xstats.host.FailureWarning;
import dev.xstats.host.Watchdog;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The far side of the buffers: the sinks, and the thread that writes to them. Whoever waits for
 * that thread also checks its progress, and replaces it if a sink has it stuck.
 */
public final class SinkDispatcher {
  private static final long CHECK_NANOS = TimeUnit.MILLISECONDS.toNanos(Clock.POLL_MILLIS);
  private static final int CHECKS_OF_A_SLOW_SINK = 20;
  private static final long GRACE_NANOS = TimeUnit.SECONDS.toNanos(2);
  private static final int SPINS_BEFORE_WAITING = 2000;

  private final Buffers buffers;
  private final EventNames names;
  private final DroppedEvents dropped;
  private final Watchdog watchdog = new Watchdog();
  private final FailureWarning failedWriter =
      new FailureWarning(
          "the trace's writer thread",
          "it tries again, and events that find the buffers full are dropped and counted");
  private final AtomicLong flushesAsked = new AtomicLong();
  private volatile long flushesDone;
  private volatile List<AttachedSink> attachedSinks = List.of();

  /** Null until there is a sink, and while no thread can be started. */
  private volatile @Nullable WriterThread writer;

  private volatile boolean stopping;

  /** Set while the writer's passes fail: whoever waits for room may be the one to free memory. */
  private volatile boolean failing;

  private volatile long lastCheck = Clock.nanos();

  @GuardedBy("this")
  private boolean needsWriter;

  /** What the last writer was given up on in, for the next to go on from. */
  @GuardedBy("this")
  private @Nullable Delivery abandoned;

  @GuardedBy("this")
  private @Nullable Delivery watched;

  @GuardedBy("this")
  private int unsettledAtLastCheck;

  /** How many checks have found that the writer had moved. */
  @GuardedBy("this")
  private long progress;

  SinkDispatcher(Buffers buffers, EventNames names, DroppedEvents dropped) {
    this.buffers = buffers;
    this.names = names;
    this.dropped = dropped;
  }

  /** Adds sinks, and starts the writer if it is not running. */
  public synchronized void add(List<AttachedSink> added) {
    for (AttachedSink attached : added) {
      attached.unbufferedBefore = dropped.unbuffered(attached.sink.isTimeline());
    }
    attachedSinks = Stream.concat(attachedSinks.stream(), added.stream()).toList();
    needsWriter = true;
    startWriterIfNone();
  }

  /** Removes a sink. It may still be in a call, which a {@link #flush} waits for. */
  public synchronized void remove(AttachedSink attached) {
    attachedSinks = attachedSinks.stream().filter(other -> other != attached).toList();
  }

  private synchronized void startWriterIfNone() {
    if (writer == null && needsWriter && !stopping) {
      try {
        WriterThread next = new WriterThread(this, buffers, abandoned);
        writer = next;
        next.thread.start();
        abandoned = null;
      } catch (Throwable noThread) {
        writer = null;
        failedWriter.defer(noThread);
      }
    }
  }

  /** Whether a thread can expect the writer to make room. */
  boolean isRunning() {
    return writer != null && !stopping && !failing;
  }

  /** Tells the writer that a buffer is filling up. */
  void wake() {
    if (!failing) {
      unparkWriter();
    }
  }

  private void unparkWriter() {
    WriterThread running = writer;
    if (running != null) {
      LockSupport.unpark(running.thread);
    }
  }

  /**
   * Waits until all that was traced before has been written or counted as dropped, or the writer
   * has tried that and failed.
   */
  public void flush() {
    flush(Long.MAX_VALUE);
  }

  /**
   * Does {@link #flush}, but after about {@code limit} gives up for good on sinks that are slow.
   */
  public void flushWithin(Duration limit) {
    synchronized (this) {
      for (AttachedSink attached : attachedSinks) {
        attached.busyChecks = 0;
      }
    }
    flush(limit.toNanos());
  }

  private void flush(long limitNanos) {
    if (writer == null) {
      startWriterIfNone();
    }
    if (writer == null || stopping || buffers.isWriterThread()) {
      return;
    }
    long start = Clock.timeoutNanos();
    long ticket = flushesAsked.incrementAndGet();
    unparkWriter();
    for (int spins = 0; spins < SPINS_BEFORE_WAITING && flushesDone < ticket; spins++) {
      Thread.onSpinWait();
    }
    while (flushesDone < ticket && writer != null && !stopping) {
      synchronized (flushesAsked) {
        if (flushesDone < ticket) {
          Daemons.waitOn(flushesAsked, Clock.POLL_MILLIS);
        }
      }
      checkWriter(Clock.timeoutNanos() - start - limitNanos);
    }
  }

  /**
   * Checks the writer's progress, unless that was done just now, and replaces it if it is stuck.
   */
  void checkWriter() {
    checkWriter(Long.MIN_VALUE);
  }

  private void checkWriter(long overdueNanos) {
    if (Clock.nanos() - lastCheck >= CHECK_NANOS) {
      String cause = giveUpIfStuck(overdueNanos);
      if (cause != null) {
        dropped.warn(cause);
      }
    }
  }

  private synchronized @Nullable String giveUpIfStuck(long overdueNanos) {
    long now = Clock.nanos();
    if (now - lastCheck < CHECK_NANOS) {
      return null;
    }
    lastCheck = now;
    startWriterIfNone();
    WriterThread running = writer;
    Delivery delivery = running == null ? null : running.current;
    int unsettled = delivery == null ? 0 : delivery.unsettled();
    progress +=
        delivery == null || delivery != watched || unsettled != unsettledAtLastCheck ? 1 : 0;
    watched = delivery;
    unsettledAtLastCheck = unsettled;
    boolean stalled = watchdog.hasStalled(progress);
    if (delivery == null) {
      return null;
    }
    // A sink that took little of the time is not the slow one, and has a little longer.
    boolean isSlow = ++delivery.attached.busyChecks >= CHECKS_OF_A_SLOW_SINK;
    boolean outOfTime = overdueNanos > (isSlow ? 0 : GRACE_NANOS);
    if (!(outOfTime || stalled) || !delivery.abandon()) {
      return null;
    }
    // No call comes before these stores, so a later check can finish whatever fails below.
    abandoned = delivery;
    writer = null;
    if (outOfTime) {
      delivery.attached.closed = true;
    }
    startWriterIfNone();
    return delivery.attached.sink.label()
        + (outOfTime ? " is too slow to finish at exit" : " " + Watchdog.STALLED);
  }

  /** Writes what is left and ends the writer, for good. */
  public void stop(Duration limit) {
    flush();
    stopping = true;
    unparkWriter();
    WriterThread last = writer;
    if (last != null && !buffers.isWriterThread()) {
      Daemons.join(last.thread, limit);
    }
  }

  // For the writer.

  List<AttachedSink> attachedSinks() {
    return attachedSinks;
  }

  Delivery delivery(Batch batch, List<AttachedSink> to, boolean flushes) {
    return new Delivery(batch, to, flushes, names, dropped);
  }

  boolean isStopping() {
    return stopping;
  }

  long flushesAsked() {
    return flushesAsked.get();
  }

  boolean isFlushWanted() {
    return flushesAsked.get() > flushesDone;
  }

  /**
   * Lets go of those who waited for a pass of the writer.
   *
   * @param ticket the number of flushes that had been asked for when the pass began
   * @param failure null if the pass wrote everything
   */
  void passEnded(long ticket, @Nullable Throwable failure) {
    failing = failure != null;
    if (failure != null) {
      failedWriter.defer(failure);
    }
    if (ticket > flushesDone) {
      synchronized (flushesAsked) {
        flushesDone = ticket;
        flushesAsked.notifyAll();
      }
    }
  }
}
