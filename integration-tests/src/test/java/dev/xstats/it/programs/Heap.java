package dev.xstats.it.programs;

import java.lang.management.ManagementFactory;

/** Measures the heap. */
public final class Heap {
  private Heap() {}

  /** The bytes that are reachable. */
  public static long used() {
    System.gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }
}
