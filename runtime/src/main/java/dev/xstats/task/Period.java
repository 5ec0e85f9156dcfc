package dev.xstats.task;

import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The time from one start of a profiler to its stop. All times that are kept count from its start.
 */
final class Period {
  /** Above 0. Tasks remember this number, since they may outlive the period by far. */
  final int id;

  final boolean isDetailed;
  final Clocks.@Nullable Cpu cpu;
  final TaskHistories histories = new TaskHistories();
  final EndedThreads ended = new EndedThreads();
  final long startNanos;
  private final Clocks clocks;

  // The threads' ids in order, and their CPU times. Unlike a map, these can be read on a full heap.
  private final long[] threadIds;
  private final long[] cpuAtStart;

  Period(int id, boolean isDetailed, Clocks clocks, Clocks.@Nullable Cpu cpu) {
    this.id = id;
    this.isDetailed = isDetailed;
    this.clocks = clocks;
    this.cpu = cpu;
    Map<Long, Long> times = new TreeMap<>(cpu == null ? Map.of() : cpu.ofAllThreads());
    threadIds = new long[times.size()];
    cpuAtStart = new long[times.size()];
    int at = 0;
    for (Map.Entry<Long, Long> thread : times.entrySet()) {
      threadIds[at] = thread.getKey();
      cpuAtStart[at++] = thread.getValue();
    }
    startNanos = clocks.wall();
  }

  long now() {
    return clocks.wall() - startNanos;
  }

  /** A thread's CPU time at the start of the period; 0 if it began later. */
  long cpuAtStart(long threadId) {
    int at = Arrays.binarySearch(threadIds, threadId);
    return at >= 0 ? cpuAtStart[at] : 0;
  }
}
