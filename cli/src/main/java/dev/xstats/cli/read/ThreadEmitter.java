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
  private final List<Open> stack = new ArrayList<>(0);
  private final int[] openByKind = new int[KINDS];
  private long stackTime;
  private long first = Long.MAX_VALUE;
  private long last;

  /** How many of the open spans the present piece has begun again; -1 once that is over. */
  private int carried = -1;

  private record Open(SpanKind kind, long start) {}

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
    stack.add(new Open(name.kind(), time));
    openByKind[name.kind().ordinal()]++;
    listener.begin(thread, onStack(time), name, details);
  }

  /** Ends the newest span, and says whether there was one. */
  boolean end(long time, boolean finished, EventDetails details) {
    if (stack.isEmpty()) {
      return false;
    }
    pop(time, finished, details);
    return true;
  }

  void startCarrying() {
    carried = 0;
  }

  /** Begins a span that was open at the start of a piece, unless an earlier piece has begun it. */
  void carry(long time, SpanName name, EventDetails details) {
    if (carried >= 0 && carried < stack.size() && stack.get(carried).start == time) {
      carried++;
    } else {
      endCarrying();
      begin(time, name, details);
    }
  }

  /** Ends the spans that the present piece has not begun again, whose ends are missing. */
  void endCarrying() {
    while (carried >= 0 && stack.size() > carried) {
      pop(last, false, EventDetails.NONE);
    }
    carried = -1;
  }

  /** Ends the newest span of a kind, if there is one, and those inside it. */
  void end(long time, SpanKind kind, boolean finished, EventDetails details) {
    int remaining = openByKind[kind.ordinal()] - 1;
    while (remaining >= 0 && openByKind[kind.ordinal()] > remaining) {
      pop(time, finished, details);
    }
  }

  void endAll(long time) {
    while (!stack.isEmpty()) {
      pop(time, true, EventDetails.NONE);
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
      pop(time, false, EventDetails.NONE);
    }
    listener.threadEnd(thread, first, last);
  }

  private void pop(long time, boolean finished, EventDetails details) {
    openByKind[stack.remove(stack.size() - 1).kind.ordinal()]--;
    budget.giveBack(FRAME_BYTES);
    listener.end(thread, onStack(time), finished, details);
  }

  private long onStack(long time) {
    stackTime = Math.max(stackTime, time);
    return reach(stackTime);
  }
}
