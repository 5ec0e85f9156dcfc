package dev.xstats.event;

/** Judges spans and timers by their length, for all sinks and timelines together. */
public final class SlowSpans {
  private volatile long keepNanos;
  private volatile long dumpNanos = Long.MAX_VALUE;
  private volatile boolean isDumpDue;

  SlowSpans() {}

  void keepFrom(long nanos) {
    keepNanos = nanos;
  }

  /** Whether only slow spans and timers are traced, and no count or value of a row. */
  boolean isFiltering() {
    return keepNanos > 0;
  }

  boolean keeps(long length) {
    return length >= keepNanos || !isFiltering();
  }

  /** Notes that a call, a task or a timer has ended. */
  void ended(long length) {
    if (length >= dumpNanos && !isDumpDue) {
      isDumpDue = true;
    }
  }

  /** Has the next span this long call for a dump; 0 for none. */
  public void dumpFrom(long nanos) {
    dumpNanos = nanos > 0 ? nanos : Long.MAX_VALUE;
    isDumpDue = false;
  }

  /** Whether a span has called for a dump since {@link #dumpFrom} was last called. */
  public boolean isDumpDue() {
    return isDumpDue;
  }
}
