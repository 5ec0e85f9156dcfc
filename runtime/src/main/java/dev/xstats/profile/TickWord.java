package dev.xstats.profile;

/**
 * The word that every entry and exit reads while there is a tick. The JVM lays static fields out in
 * order, so those around it keep every other write off its cache line.
 */
@SuppressWarnings("UnusedVariable")
final class TickWord {
  private static long before1, before2, before3, before4, before5, before6, before7;

  /** The nanoseconds that ticks have covered on time, from an arbitrary origin. */
  static volatile long value;

  private static long after1, after2, after3, after4, after5, after6, after7;

  private TickWord() {}
}
