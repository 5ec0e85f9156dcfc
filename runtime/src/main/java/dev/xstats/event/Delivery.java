package dev.xstats.event;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.List;

/**
 * One batch on its way to one sink, and the account of it. Whatever the sink does, even if it never
 * returns, each event ends up either written or counted as lost.
 */
public final class Delivery {
  final Batch batch;
  final AttachedSink attached;

  /** The sinks that get this batch afterwards. */
  final List<AttachedSink> following;

  private final boolean flushes;
  private final EventNames names;
  private final DroppedEvents dropped;

  @GuardedBy("this")
  private int open;

  @GuardedBy("this")
  private boolean abandoned;

  @GuardedBy("this")
  private boolean finished;

  Delivery(
      Batch batch,
      List<AttachedSink> attachedSinks,
      boolean flushes,
      EventNames names,
      DroppedEvents dropped) {
    this.batch = batch;
    this.attached = attachedSinks.get(0);
    this.following = attachedSinks.subList(1, attachedSinks.size());
    this.flushes = flushes;
    this.names = names;
    this.dropped = dropped;
    this.open = batch.events - (attached.sink.isTimeline() ? 0 : batch.timelineEvents);
  }

  /** The events. */
  public EventCursor events() {
    return new EventCursor(batch, names, attached.sink.isTimeline());
  }

  /** Whether someone is waiting for everything so far to be written out. */
  public boolean flushes() {
    return flushes;
  }

  /** How many events this sink has missed since it was added. */
  public long missed() {
    return dropped.unbuffered(attached.sink.isTimeline())
        - attached.unbufferedBefore
        + attached.lost();
  }

  /**
   * Settles the next {@code count} events; false if the sink must stop, having been given up on.
   */
  public synchronized boolean settle(int count, boolean written) {
    open -= count;
    if (abandoned && written) {
      lose(-count);
    } else if (!abandoned && !written) {
      lose(count);
    }
    return !abandoned;
  }

  private void lose(int count) {
    attached.lost.addAndGet(count);
    dropped.undelivered.addAndGet(count);
  }

  synchronized int unsettled() {
    return open;
  }

  /** Counts what is unsettled as lost, unless the sink has returned; true if it had not. */
  synchronized boolean abandon() {
    if (finished || abandoned) {
      return false;
    }
    abandoned = true;
    attached.stuck = true;
    lose(open);
    return true;
  }

  /** Calls the sink; false if it was given up on meanwhile. */
  boolean run() {
    boolean skipped = attached.stuck || attached.closed;
    try {
      if (!skipped) {
        attached.sink.take(this);
      }
    } catch (Throwable failure) {
      attached.failed.defer(failure);
    }
    return finish(skipped);
  }

  private synchronized boolean finish(boolean skipped) {
    finished = true;
    if (!abandoned) {
      lose(open);
    } else if (!skipped) {
      attached.stuck = false;
    }
    return !abandoned;
  }
}
