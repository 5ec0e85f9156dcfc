package dev.xstats.event;

/** What the probes of one timeline remember of one thread. Only that thread uses it. */
final class TimelineState {
  /** Tells this timeline's state from what an earlier one left in the thread's record. */
  final int timeline;

  int taskDepth;
  int idleDepth;
  long idleKey;

  /** The last serial number that the thread gave to a message. */
  long serial;

  /** The last serial number of the block that the thread has taken. */
  long lastOwnSerial;

  TimelineState(int timeline) {
    this.timeline = timeline;
  }
}
