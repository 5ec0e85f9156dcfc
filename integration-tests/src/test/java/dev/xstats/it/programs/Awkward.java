package dev.xstats.it.programs;

import dev.xstats.XStats;
import dev.xstats.annotations.IntVal;
import dev.xstats.annotations.StatKind;
import dev.xstats.annotations.StatsTable;
import dev.xstats.annotations.TimeVal;
import dev.xstats.annotations.Total;
import java.nio.file.Path;

/** A table whose text would be syntax somewhere, in the category that Turkish folds wrongly. */
@StatsTable
@Total(category = 'I', kind = StatKind.INT_VAL, label = "$L %s")
public enum Awkward {
  @IntVal(category = 'I', desc = "=a, \"b\" $L %s */ é")
  INFO_LIMIT,
  @TimeVal(category = 'I')
  IDLE;

  /** Records, and dumps to stdout and to a file. */
  public static void main(String[] args) {
    XStats.setStatsMask("i");
    XStats.addDumpCallback(out -> out.printf("ratio %.1f%n", 1234.5));
    AwkwardStats.recordInfoLimit(1_234_567);
    AwkwardStats.recordIdleNanos(1_234_567);
    AwkwardStats.dump(System.out);
    XStats.dump(Path.of("dump.txt"));
  }
}
