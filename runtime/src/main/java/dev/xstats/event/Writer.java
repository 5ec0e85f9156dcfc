package dev.xstats.event;

import dev.xstats.host.Daemons;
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
  private final Batch batch = new Batch(Batch.USUAL_WORDS);
  private final Predicate<Ring> drain = this::drain;
  final Thread thread = Daemons.create("xstats-writer", this);

  /** The batch that is being delivered, and the outlets that have yet to get it. */
  private @Nullable Batch outgoing;

  private List<Outlet> due;

  /** What it is doing, for those who wait for it. */
  volatile @Nullable Delivery current;

  Writer(Outflow outflow, Buffers buffers, @Nullable Delivery abandoned) {
    this.outflow = outflow;
    this.buffers = buffers;
    outgoing = abandoned == null ? null : abandoned.batch;
    due = abandoned == null ? List.of() : abandoned.following;
  }

  @Override
  public void run() {
    while (true) {
      boolean last = outflow.isStopping();
      boolean failed = false;
      try {
        if (!pass()) {
          return;
        }
      } catch (RuntimeException | Error outOfMemory) {
        // The rings and the batch still hold their events, and the program may yet free memory.
        failed = true;
      }
      outflow.setFailing(failed);
      if (last) {
        return;
      }
      if (failed || !outflow.isFlushWanted()) {
        // Sleeping makes batches large. A sink may have left an interrupt, which would prevent it.
        Thread.interrupted();
        LockSupport.parkNanos(IDLE_NANOS);
      }
    }
  }

  /** Writes all that was published before now; false if this writer has been replaced. */
  private boolean pass() {
    Objects.requireNonNull(buffers.producer()).isWriter = true;
    long flush = outflow.flushesAsked();
    boolean flushes = outflow.isFlushWanted();
    if (!finishDelivering(false)
        || !buffers.drainAll(drain)
        || ((flushes || batch.events > 0) && !deliver(flushes))) {
      return false;
    }
    outflow.flushed(flush);
    return true;
  }

  private boolean drain(Ring ring) {
    long end = ring.published();
    History history = buffers.history;
    // The end was read first: what a new sink is owed is published after it was added.
    if (history != null && outflow.outlets().isEmpty()) {
      history.take(ring, end);
      return true;
    }
    while (!(history == null ? ring.moveTo(batch, end) : history.moveAndKeep(ring, batch, end))) {
      if (!deliver(false)) {
        return false;
      }
    }
    return true;
  }

  private boolean deliver(boolean flushes) {
    due = outflow.outlets();
    outgoing = batch;
    return finishDelivering(flushes);
  }

  /** Keeps its place in fields, so that no sink gets a batch twice, whatever fails. */
  private boolean finishDelivering(boolean flushes) {
    Batch events = outgoing;
    if (events == null) {
      return true;
    }
    while (!due.isEmpty()) {
      Delivery delivery = outflow.delivery(events, due, flushes);
      due = delivery.following;
      current = delivery;
      if (!delivery.run()) {
        return false;
      }
    }
    current = null;
    outgoing = null;
    batch.clear();
    return true;
  }
}
