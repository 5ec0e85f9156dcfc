package dev.xstats.event;

import dev.xstats.host.Clock;
import dev.xstats.host.Daemons;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The far side of the buffers: the sinks, the writer, and the watch on its progress. */
public final class Outflow {
  /** How long anyone waits for the writer before looking at its progress. */
  static final long TICK_MILLIS = 50;

  /** 2 s. Counting looks, not time, keeps a pause of the whole JVM from passing for a stall. */
  private static final int TICKS_TO_GIVE_UP = 40;

  private static final int TICKS_OF_A_SLOW_SINK = 20;
  private static final long GRACE_NANOS = TimeUnit.SECONDS.toNanos(2);
  private static final int SPINS_BEFORE_WAITING = 2000;

  private final Buffers buffers;
  private final Names names;
  private final Losses losses;
  private final AtomicLong flushesAsked = new AtomicLong();
  private volatile long flushesDone;
  private volatile List<Outlet> outlets = List.of();
  private volatile @Nullable Writer writer;
  private volatile boolean stopping;

  /**
   * Set while the writer is out of memory: whoever would wait for it may be the one to free some.
   */
  private volatile boolean failing;

  private volatile long lastTick = Clock.nanos();
  private @Nullable Delivery watched;
  private int unsettledAtLastTick;
  private int stalledTicks;

  Outflow(Buffers buffers, Names names, Losses losses) {
    this.buffers = buffers;
    this.names = names;
    this.losses = losses;
  }

  /** Adds sinks, and starts the writer if these are the first. */
  public synchronized void add(List<Outlet> added) {
    outlets = Stream.concat(outlets.stream(), added.stream()).toList();
    if (writer == null && !stopping) {
      startWriter(null);
    }
  }

  /** Removes a sink. It may still be in a call, which a {@link #flush} waits for. */
  public synchronized void remove(Outlet outlet) {
    outlets = outlets.stream().filter(other -> other != outlet).toList();
  }

  private void startWriter(@Nullable Delivery abandoned) {
    try {
      Writer next = new Writer(this, buffers, abandoned);
      writer = next;
      next.thread.start();
    } catch (OutOfMemoryError noMoreThreads) {
      writer = null;
    }
  }

  /** Whether a thread can expect the writer to make room. */
  boolean isRunning() {
    return writer != null && !stopping && !failing;
  }

  void wake() {
    Writer running = writer;
    if (running != null) {
      LockSupport.unpark(running.thread);
    }
  }

  /** Waits until all that was traced before has been written, or counted as lost. */
  public void flush() {
    flush(Long.MAX_VALUE);
  }

  /** The same, but after about {@code limit} gives up for good on sinks that are still slow. */
  public void flushWithin(Duration limit) {
    synchronized (this) {
      for (Outlet outlet : outlets) {
        outlet.busyTicks = 0;
      }
    }
    flush(limit.toNanos());
  }

  private void flush(long limitNanos) {
    if (!isRunning() || buffers.isWriterThread()) {
      return;
    }
    long start = Clock.nanos();
    long ticket = flushesAsked.incrementAndGet();
    wake();
    for (int spins = 0; spins < SPINS_BEFORE_WAITING && flushesDone < ticket; spins++) {
      Thread.onSpinWait();
    }
    while (flushesDone < ticket && isRunning()) {
      synchronized (flushesAsked) {
        if (flushesDone < ticket) {
          Daemons.waitOn(flushesAsked, TICK_MILLIS);
        }
      }
      watch(Clock.nanos() - start - limitNanos);
    }
  }

  /** Looks at the writer's progress, at most once a tick, and replaces it if it is stuck. */
  void watch() {
    watch(Long.MIN_VALUE);
  }

  private void watch(long overdueNanos) {
    if (Clock.nanos() - lastTick >= TimeUnit.MILLISECONDS.toNanos(TICK_MILLIS)) {
      String cause = tick(overdueNanos);
      if (cause != null) {
        losses.warn(cause);
      }
    }
  }

  private synchronized @Nullable String tick(long overdueNanos) {
    long now = Clock.nanos();
    Writer running = writer;
    if (running == null || now - lastTick < TimeUnit.MILLISECONDS.toNanos(TICK_MILLIS)) {
      return null;
    }
    lastTick = now;
    Delivery delivery = running.current;
    int unsettled = delivery == null ? 0 : delivery.unsettled();
    stalledTicks = delivery == watched && unsettled == unsettledAtLastTick ? stalledTicks + 1 : 0;
    watched = delivery;
    unsettledAtLastTick = unsettled;
    if (delivery == null) {
      return null;
    }
    // A sink that took little of the time is not the slow one, and has a little longer.
    boolean isSlow = ++delivery.outlet.busyTicks >= TICKS_OF_A_SLOW_SINK;
    boolean outOfTime = overdueNanos > (isSlow ? 0 : GRACE_NANOS);
    if (!(outOfTime || stalledTicks >= TICKS_TO_GIVE_UP) || !delivery.abandon()) {
      return null;
    }
    if (outOfTime) {
      delivery.outlet.closed = true;
    }
    startWriter(delivery);
    return delivery.outlet.sink.label()
        + (outOfTime ? " is too slow to finish at exit" : " made no progress for 2 s");
  }

  /** Writes what is left and ends the writer, for good. */
  public void stop(Duration limit) {
    flush();
    stopping = true;
    wake();
    Writer last = writer;
    if (last != null && !buffers.isWriterThread()) {
      Daemons.join(last.thread, limit);
    }
  }

  // For the writer.

  List<Outlet> outlets() {
    return outlets;
  }

  Delivery delivery(Batch batch, List<Outlet> to, boolean flushes) {
    return new Delivery(batch, to, flushes, names, losses);
  }

  void setFailing(boolean failing) {
    this.failing = failing;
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

  void flushed(long ticket) {
    if (ticket > flushesDone) {
      synchronized (flushesAsked) {
        flushesDone = ticket;
        flushesAsked.notifyAll();
      }
    }
  }
}
