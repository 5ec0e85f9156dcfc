package dev.xstats.event;

import dev.xstats.text.Warnings;
import dev.xstats.thread.Daemons;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;

/** Counts the events that were not written. */
final class Losses {
  private static final Duration WARNING_LIMIT = Duration.ofMillis(200);

  /** Events that found no room in the buffers. */
  final LongAdder unbuffered = new LongAdder();

  /** Events that a sink did not take, once for each such sink. */
  final AtomicLong undelivered = new AtomicLong();

  private final AtomicBoolean warned = new AtomicBoolean();

  long total() {
    return unbuffered.sum() + undelivered.get();
  }

  boolean hasWarned() {
    return warned.get();
  }

  /**
   * Warns of the first cause. Another thread prints it, as stderr may be the sink that is stuck.
   */
  void warn(String cause) {
    if (warned.compareAndSet(false, true)) {
      Daemons.runWithin(
          WARNING_LIMIT,
          "xstats-warning",
          () -> Warnings.warn(cause + "; trace events are being dropped, and counted"));
    }
  }
}
