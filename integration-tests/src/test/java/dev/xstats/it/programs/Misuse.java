package dev.xstats.it.programs;

import dev.xstats.StatRow;
import dev.xstats.XStats;
import dev.xstats.link.Table;

/** Does what a probe must survive. */
public final class Misuse {
  private Misuse() {}

  public static void main(String[] args) {
    XStats.setStatsMask("all");
    if (args[0].equals("negative")) {
      RowsStats.countHit(4);
      RowsStats.countHit(-1);
      RowsStats.countHit(Long.MIN_VALUE);
      System.out.println(RowsStats.HIT.read().count());
    } else if (args[0].equals("no-stack")) {
      RowsStats.HIT.name();
      firstProbesAtTheBottomOfTheStack();
      XStats.reset();
      RowsStats.recordSize(5);
      RowsStats.countHit();
      System.out.println(RowsStats.SIZE.read().sum() + " " + RowsStats.HIT.read().count());
    } else {
      Table newer = new Table(99, "app.Future", "", "");
      StatRow row = newer.counter("ERROR", 'U', "cnt");
      newer.register();
      System.out.println(newer.counts(row) + " " + row.read().collected());
    }
  }

  @SuppressWarnings("InfiniteRecursion")
  private static void firstProbesAtTheBottomOfTheStack() {
    try {
      firstProbesAtTheBottomOfTheStack();
    } catch (VirtualMachineError e) {
      RowsStats.recordSize(1);
      RowsStats.countHit();
    }
  }
}
