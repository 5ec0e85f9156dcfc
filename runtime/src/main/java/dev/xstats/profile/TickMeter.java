package dev.xstats.profile;

import dev.xstats.event.Span;
import dev.xstats.model.Metric;

/** The time as one thread last took it from the {@link Ticks}. It stands still between them. */
final class TickMeter implements Meter {
  /** The reading. */
  long nanos;

  /** The part of {@link Ticks#lateNanos} that is in the reading. */
  long lateNanos;

  /** Stands for the late ticks on the timeline. */
  final Span lateSpan = new Span();

  /** Odd while the thread is catching up with the ticks, when its stopwatches may disagree. */
  volatile int version;

  TickMeter(Ticks ticks) {
    long word = ticks.observe();
    lateNanos = ticks.lateNanos();
    nanos = ticks.timeOf(word, lateNanos);
  }

  @Override
  public Metric metric() {
    return Metric.TIME;
  }

  @Override
  public long read() {
    return nanos;
  }

  @Override
  public long readFromOutside(long otherwise) {
    return otherwise;
  }
}
