package dev.xstats.event;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The names of the platform threads that have traced, as they were at their first events. */
public final class ThreadNames {
  /** A thread's events outlive it, in a ring for long. */
  private static final int MOST_ENDED = 16_384;

  /** About what a name takes. The names may take as much as the buffers. */
  private static final int BYTES_OF_A_NAME = 128;

  private final long mostEnded;
  private final Map<Long, String> running = new HashMap<>();
  private final Map<Long, String> ended = new LinkedHashMap<>();

  ThreadNames(long bufferBytes) {
    mostEnded = Math.min(bufferBytes / BYTES_OF_A_NAME, MOST_ENDED);
  }

  synchronized void add(long thread, String name) {
    running.put(thread, name);
  }

  synchronized void retire(long thread) {
    String name = running.remove(thread);
    if (name != null) {
      ended.put(thread, name);
    }
    if (ended.size() > mostEnded) {
      ended.remove(ended.keySet().iterator().next());
    }
  }

  /** The name; null for a virtual thread, or one that ended long ago. */
  public synchronized @Nullable String of(long thread) {
    String name = running.get(thread);
    return name != null ? name : ended.get(thread);
  }

  /** Whether a platform thread may have more events. */
  public synchronized boolean isRunning(long thread) {
    return running.containsKey(thread);
  }
}
