package dev.xstats.event;

import dev.xstats.host.FailureWarning;
import dev.xstats.host.Warnings;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;

/** Counts the events that were not written. */
final class DroppedEvents {
  /** EventCursor that did not get into the buffers. */
  private final AtomicLong unbuffered = new AtomicLong();

  /** EventCursor that did not get into the buffers, of the kinds that only a timeline has. */
  private final AtomicLong unbufferedOfTimeline = new AtomicLong();

  /** EventCursor that a sink did not take, once for each such sink. */
  final AtomicLong undelivered = new AtomicLong();

  private final AtomicBoolean warned = new AtomicBoolean();
  private final FailureWarning failedProbe =
      new FailureWarning("tracing an event", "such events are dropped, and counted");

  void countUnbuffered(long header) {
    (EventRecords.isTimelineOnly(header) ? unbufferedOfTimeline : unbuffered).incrementAndGet();
  }

  /** Counts an event whose probe failed; the writer gives the warning. */
  void countFailed(long header, Throwable cause) {
    failedProbe.defer(cause);
    countUnbuffered(header);
  }

  long unbuffered(boolean withTimeline) {
    return unbuffered.get() + (withTimeline ? unbufferedOfTimeline.get() : 0);
  }

  long total() {
    return unbuffered(true) + undelivered.get();
  }

  /** Warns of the first cause. */
  void warn(String cause) {
    if (!warned.get()) {
      String message = cause + "; trace events are being dropped, and counted";
      if (warned.compareAndSet(false, true)) {
        Warnings.warn(message);
      }
    }
  }
}
