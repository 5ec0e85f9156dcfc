package dev.xstats.cli.read;

import dev.xstats.cli.model.CounterTrack;
import dev.xstats.cli.model.EventDetails;
import dev.xstats.cli.model.HeapBudget;
import dev.xstats.cli.model.SpanKind;
import dev.xstats.cli.model.SpanName;
import dev.xstats.cli.model.TimelineListener;
import dev.xstats.cli.model.TimelineThread;
import java.util.ArrayList;
import java.util.List;

/**
 * Passes one thread's events to a {@link TimelineListener}, and ensures that every begin gets its
 * end and that time on the stack never goes back.
 */
@SuppressWarnings("EnumOrdinal") // An EnumMap would box a count twice for each span.
final class ThreadEmitter {
  /** The heap that an open span takes, here and in the listener. */
  private static final int FRAME_BYTES = 64;

  private static final int KINDS = SpanKind.values().length;

  private final TimelineThread thread;
  private final TimelineListener listener;
  private final HeapBudget budget;
  private final List<SpanKind> stack = new ArrayList<>(0);
  private final int[] openByKind = new int[KINDS];
  private long stackTime;
  private long first = Long.MAX_VALUE;
  private long last;

  ThreadEmitter(TimelineThread thread, TimelineListener listener, HeapBudget budget) {
    this.thread = thread;
    this.listener = listener;
    this.budget = budget;
  }

  TimelineThread thread() {
    return thread;
  }

  /** The latest time so far. */
  long last() {
    return last;
  }

  /** Notes that the thread was there at this time, and returns the time. */
  long reach(long time) {
    first = Math.min(first, time);
    last = Math.max(last, time);
    return time;
  }

  boolean isIn(SpanKind kind) {
    return openByKind[kind.ordinal()] > 0;
  }

  void begin(long time, SpanName name, EventDetails details) {
    budget.take(FRAME_BYTES);
    stack.add(name.kind());
    openByKind[name.kind().ordinal()]++;
    listener.begin(thread, onStack(time), name, details);
  }

  /** Ends the newest span, and says whether there was one. */
  boolean end(long time, boolean finished) {
    if (stack.isEmpty()) {
      return false;
    }
    pop(time, finished);
    return true;
  }

  /** Ends the newest span of a kind, if there is one, and those inside it. */
  void end(long time, SpanKind kind, boolean finished) {
    int remaining = openByKind[kind.ordinal()] - 1;
    while (remaining >= 0 && openByKind[kind.ordinal()] > remaining) {
      pop(time, finished);
    }
  }

  void endAll(long time) {
    while (!stack.isEmpty()) {
      pop(time, true);
    }
  }

  void overlap(long start, long end, boolean finished, SpanName name, EventDetails details) {
    listener.overlap(thread, reach(start), reach(Math.max(start, end)), finished, name, details);
  }

  void mark(long time, String text, EventDetails details) {
    listener.mark(thread, reach(time), text, details);
  }

  void value(long time, CounterTrack track, Number value, EventDetails details) {
    listener.value(thread, reach(time), track, value, details);
  }

  void send(long time, long link, long bytes, EventDetails details) {
    listener.send(thread, reach(time), link, Math.max(0, bytes), details);
  }

  void receive(long time, long link, EventDetails details) {
    listener.receive(thread, reach(time), link, details);
  }

  /** Ends the thread. Its open spans have lasted until {@code time}. */
  void close(long time) {
    while (!stack.isEmpty()) {
      pop(time, false);
    }
    listener.threadEnd(thread, first, last);
  }

  private void pop(long time, boolean finished) {
    openByKind[stack.remove(stack.size() - 1).ordinal()]--;
    budget.giveBack(FRAME_BYTES);
    listener.end(thread, onStack(time), finished);
  }

  private long onStack(long time) {
    stackTime = Math.max(stackTime, time);
    return reach(stackTime);
  }
}
