package dev.xstats.event;

import dev.xstats.host.Warnings;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;

/** Counts the events that were not written. */
final class Losses {
  /** Events that found no room in the buffers. */
  private final LongAdder unbuffered = new LongAdder();

  /** The same for the kinds that only a timeline has. */
  private final LongAdder unbufferedOfTimeline = new LongAdder();

  /** Events that a sink did not take, once for each such sink. */
  final AtomicLong undelivered = new AtomicLong();

  private final AtomicBoolean warned = new AtomicBoolean();

  void countUnbuffered(long header) {
    (Records.isTimelineOnly(header) ? unbufferedOfTimeline : unbuffered).increment();
  }

  long unbuffered(boolean withTimeline) {
    return unbuffered.sum() + (withTimeline ? unbufferedOfTimeline.sum() : 0);
  }

  long total() {
    return unbuffered(true) + undelivered.get();
  }

  /** Warns of the first cause. */
  void warn(String cause) {
    if (!warned.get() && warned.compareAndSet(false, true)) {
      Warnings.warn(cause + "; trace events are being dropped, and counted");
    }
  }
}
