package dev.xstats.event;

import dev.xstats.thread.Daemons;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The one thread that empties the rings and calls the sinks. If a sink blocks it, a successor takes
 * over from the next sink, and this thread ends when, if ever, it returns. It calls a sink only
 * between moves out of the rings, so the successor finds them consistent.
 */
final class Writer implements Runnable {
  private static final long IDLE_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

  private final Outflow outflow;
  private final Buffers buffers;
  private final @Nullable Delivery abandoned;
  private final Batch batch = new Batch();
  private final Predicate<Ring> drain = this::drain;
  final Thread thread = Daemons.create("xstats-writer", this);

  /** What it is doing, for those who wait for it. */
  volatile @Nullable Delivery current;

  Writer(Outflow outflow, Buffers buffers, @Nullable Delivery abandoned) {
    this.outflow = outflow;
    this.buffers = buffers;
    this.abandoned = abandoned;
  }

  @Override
  public void run() {
    Objects.requireNonNull(buffers.producer()).isWriter = true;
    if (abandoned != null && !deliver(abandoned.batch, abandoned.following, false)) {
      return;
    }
    boolean last;
    do {
      last = outflow.isStopping();
      if (!pass()) {
        return;
      }
      if (!last && !outflow.isFlushWanted()) {
        // Sleeping makes batches large. A sink may have left an interrupt, which would prevent it.
        Thread.interrupted();
        LockSupport.parkNanos(IDLE_NANOS);
      }
    } while (!last);
  }

  /** Writes all that was published before now; false if this writer has been replaced. */
  private boolean pass() {
    try {
      long flush = outflow.flushesAsked();
      boolean flushes = outflow.isFlushWanted();
      if (!buffers.drainAll(drain) || ((flushes || batch.events > 0) && !deliverOwn(flushes))) {
        return false;
      }
      outflow.flushed(flush);
    } catch (OutOfMemoryError e) {
      // The rings and the batch still hold their events, and the program may yet free memory.
    }
    return true;
  }

  private boolean drain(Ring ring) {
    long end = ring.published();
    while (!ring.moveTo(batch, end)) {
      if (!deliverOwn(false)) {
        return false;
      }
    }
    return true;
  }

  private boolean deliverOwn(boolean flushes) {
    if (!deliver(batch, outflow.outlets(), flushes)) {
      return false;
    }
    batch.clear();
    return true;
  }

  private boolean deliver(Batch events, List<Outlet> outlets, boolean flushes) {
    for (List<Outlet> rest = outlets; !rest.isEmpty(); ) {
      Delivery delivery = outflow.delivery(events, rest, flushes);
      current = delivery;
      if (!delivery.run()) {
        return false;
      }
      rest = delivery.following;
    }
    current = null;
    return true;
  }
}
