package dev.xstats.cli.analyze;

import dev.xstats.cli.model.BadInputException;

/** Stops a report that would outgrow the heap, with advice, before the JVM starts to thrash. */
public final class RowBudget {
  private static final int HEAP_BYTES_PER_ROW = 640;

  private final long limit;
  private long used;

  RowBudget(long limit) {
    this.limit = limit;
  }

  /** About 200,000 rows for each 128 MiB of heap. */
  public static RowBudget forThisHeap() {
    return new RowBudget(Runtime.getRuntime().maxMemory() / HEAP_BYTES_PER_ROW);
  }

  void take() {
    if (++used > limit) {
      throw new BadInputException(
          "the report has more than "
              + limit
              + " rows, the limit for this heap; leave out -t or -p, or raise -Xmx in JAVA_OPTS");
    }
  }

  void giveBack(int rows) {
    used -= rows;
  }
}
