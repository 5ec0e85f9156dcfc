package dev.xstats.it.programs;

import java.lang.management.ManagementFactory;

/** Measures the heap. */
public final class Heap {
  /** The option without which a full collection may leave some garbage in place. */
  public static final String EXACT = "-XX:MarkSweepDeadRatio=0";

  private Heap() {}

  /** The bytes that are reachable. */
  public static long used() {
    System.gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }
}
