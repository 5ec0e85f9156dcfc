package dev.xstats.task;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The clocks that a task profiler reads, in nanoseconds. */
public interface Clocks {
  /** The wall clock, from any origin. */
  long wall();

  /** The clock of CPU time, or null if this JVM has none. */
  @Nullable Cpu cpu();

  /** The CPU time of platform threads since they began. A negative reading means unknown. */
  interface Cpu {
    /** The CPU time of the calling thread. */
    long ofCurrentThread();

    /** The CPU time of any thread. */
    long of(long threadId);

    /** The CPU time of every live thread, by id. */
    Map<Long, Long> ofAllThreads();
  }
}
