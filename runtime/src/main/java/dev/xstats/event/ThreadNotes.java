package dev.xstats.event;

/** What probes remember of one thread. Only that thread uses it. */
final class ThreadNotes {
  /** The token of the timer that is being stopped, or 0. */
  long timerStart;

  int taskDepth;
  int idleDepth;
  long idleKey;

  /** The last serial number that the thread gave to a link, and the last that it has taken. */
  long link;

  long lastOwnLink;
}
