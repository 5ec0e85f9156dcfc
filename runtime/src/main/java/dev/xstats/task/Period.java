package dev.xstats.task;

import java.util.Map;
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
  private final Map<Long, Long> cpuAtStart;

  Period(int id, boolean isDetailed, Clocks clocks, Clocks.@Nullable Cpu cpu) {
    this.id = id;
    this.isDetailed = isDetailed;
    this.clocks = clocks;
    this.cpu = cpu;
    cpuAtStart = cpu == null ? Map.of() : cpu.ofAllThreads();
    startNanos = clocks.wall();
  }

  long now() {
    return clocks.wall() - startNanos;
  }

  /** A thread's CPU time at the start of the period; 0 if it began later. */
  long cpuAtStart(long threadId) {
    return cpuAtStart.getOrDefault(threadId, 0L);
  }
}
