package dev.xstats.event;

import dev.xstats.host.Daemons;
import dev.xstats.host.Headroom;
import dev.xstats.host.Warnings;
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
final class WriterThread implements Runnable {
  private static final long IDLE_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

  /** Longer, since each try on a full heap costs the program a collection. */
  private static final long RETRY_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

  private final SinkDispatcher dispatcher;
  private final Buffers buffers;
  private final Batch batch = new Batch(Batch.USUAL_WORDS);
  private final Predicate<Ring> drain = this::drain;
  final Thread thread = Daemons.create("xstats-writer", this);

  /** The batch that is being delivered, and the sinks that have yet to get it. */
  private @Nullable Batch outgoing;

  private List<AttachedSink> due;

  /** What it is doing, for those who wait for it. */
  volatile @Nullable Delivery current;

  WriterThread(SinkDispatcher dispatcher, Buffers buffers, @Nullable Delivery abandoned) {
    this.dispatcher = dispatcher;
    this.buffers = buffers;
    outgoing = abandoned == null ? null : abandoned.batch;
    due = abandoned == null ? List.of() : abandoned.following;
  }

  @Override
  public void run() {
    while (true) {
      boolean last = dispatcher.isStopping();
      long ticket = dispatcher.flushesAsked();
      Throwable failure = null;
      try {
        if (!pass()) {
          return;
        }
      } catch (Throwable thrown) {
        // The rings and the batch still hold their events, for the next pass.
        failure = thrown;
      }
      dispatcher.passEnded(ticket, failure);
      if (last) {
        return;
      }
      if (!dispatcher.isFlushWanted()) {
        // Sleeping makes batches large. A sink may have left an interrupt, which would prevent it.
        Thread.interrupted();
        LockSupport.parkNanos(failure == null ? IDLE_NANOS : RETRY_NANOS);
      }
    }
  }

  /** Writes all that was published before now; false if this writer has been replaced. */
  private boolean pass() {
    Objects.requireNonNull(buffers.producer()).isWriter = true;
    boolean flushes = dispatcher.isFlushWanted();
    return finishDelivering(false)
        && buffers.drainAll(drain)
        && (!(flushes || batch.events > 0) || deliver(flushes));
  }

  private boolean drain(Ring ring) {
    long end = ring.published();
    EventHistory history = buffers.history;
    // The end was read first: what a new sink is owed is published after it was added.
    if (history != null && dispatcher.attachedSinks().isEmpty()) {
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
    due = dispatcher.attachedSinks();
    outgoing = batch;
    return finishDelivering(flushes);
  }

  /** Keeps its place in fields, so that no sink gets a batch twice, whatever fails. */
  private boolean finishDelivering(boolean flushes) {
    Batch events = outgoing;
    if (events == null) {
      return true;
    }
    // A sink may be about to use a class for the first time.
    Headroom.requireHeap();
    while (!due.isEmpty()) {
      Delivery delivery = dispatcher.delivery(events, due, flushes);
      due = delivery.following;
      current = delivery;
      if (!delivery.run()) {
        return false;
      }
    }
    current = null;
    outgoing = null;
    batch.clear();
    Warnings.giveDeferred();
    return true;
  }
}
