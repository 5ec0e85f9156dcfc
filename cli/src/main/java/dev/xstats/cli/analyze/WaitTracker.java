package dev.xstats.cli.analyze;

import dev.xstats.cli.model.SpanKind;
import java.util.ArrayList;
import java.util.List;

/** Tells, for one thread's receive, since when the thread may have been waiting for it. */
final class WaitTracker {
  private final List<SpanKind> stack = new ArrayList<>(0);
  private long since = -1;
  private boolean wasIdle;

  /** The time of its last span or message; negative if it has had none. */
  long last = -1;

  void begin(long time, SpanKind kind) {
    // The span that handles a message begins between the wait and the receive.
    if (since < 0 || kind == SpanKind.IDLE || !(wasIdle || stack.isEmpty())) {
      restart(time, kind == SpanKind.IDLE);
    }
    stack.add(kind);
    last = time;
  }

  void end(long time) {
    SpanKind kind = stack.remove(stack.size() - 1);
    if (kind != SpanKind.IDLE && kind != SpanKind.UNPACK) {
      restart(time, false);
    }
    last = time;
  }

  /** Notes a send or a receive, and returns the wait before it as {@link #waited} takes it. */
  long message(long time) {
    long wait = since < 0 ? 0 : Math.max(time - since, 0);
    long packed = wasIdle ? wait : -wait;
    restart(time, stack.contains(SpanKind.IDLE));
    last = Math.max(last, time);
    return packed;
  }

  private void restart(long time, boolean isIdle) {
    since = time;
    wasIdle = isIdle;
  }

  /**
   * For how long a receiver waited for a message, or 0 if that came before it was needed. A thread
   * that was not idle may have been at work, so it waited only if it took the message promptly.
   */
  static long waited(long packed, long latency) {
    long wait = Math.abs(packed);
    return (packed > 0 ? wait > latency / 2 : wait / 2 > latency) ? wait : 0;
  }
}
