package dev.xstats;

import dev.xstats.lifecycle.Launcher;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** Keeps the newest events. */
final class MemorySink implements Sinks.Memory {
  private final int capacity;

  /** Also the lock, as the program may hold that of the sink while it waits for the writer. */
  private final Deque<TraceEvent> events = new ArrayDeque<>();

  private long overwritten;

  /** Makes a sink that keeps {@code capacity} events. */
  MemorySink(int capacity) {
    if (capacity < 1) {
      throw new IllegalArgumentException("A memory sink keeps at least 1 event, not " + capacity);
    }
    this.capacity = capacity;
  }

  @Override
  public void accept(TraceEvent event) {
    synchronized (events) {
      if (events.size() == capacity) {
        events.removeFirst();
        overwritten++;
      }
      events.addLast(event);
    }
  }

  @Override
  public List<TraceEvent> events() {
    Launcher.engine().tracer().flush();
    synchronized (events) {
      return List.copyOf(events);
    }
  }

  @Override
  public long overwritten() {
    Launcher.engine().tracer().flush();
    synchronized (events) {
      return overwritten;
    }
  }
}
