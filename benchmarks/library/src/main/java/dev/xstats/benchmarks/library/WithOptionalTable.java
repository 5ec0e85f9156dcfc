package dev.xstats.benchmarks.library;

/** A program that uses a table and ends. */
public final class WithOptionalTable {
  private WithOptionalTable() {}

  /** Takes no arguments. */
  public static void main(String[] args) {
    ShippedStats.countCountA();
    ShippedStats.recordValueA(args.length);
    ShippedStats.stopTime(ShippedStats.startTime());
  }
}
