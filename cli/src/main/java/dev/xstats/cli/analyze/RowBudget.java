package dev.xstats.cli.analyze;

import dev.xstats.cli.model.BadInputException;

/** Stops a report that would outgrow the heap, with advice, before the JVM starts to thrash. */
public final class RowBudget {
  private static final int HEAP_BYTES_PER_ROW = 640;
  private static final String TRACE_ADVICE = "leave out -t or -p";

  private final long limit;
  private final String advice;
  private long used;

  RowBudget(long limit) {
    this(limit, TRACE_ADVICE);
  }

  private RowBudget(long limit, String advice) {
    this.limit = limit;
    this.advice = advice;
  }

  /** The budget of a trace report: about 200,000 rows for each 128 MiB of heap. */
  public static RowBudget forThisHeap() {
    return forThisHeap(HEAP_BYTES_PER_ROW, TRACE_ADVICE);
  }

  static RowBudget forThisHeap(int bytesPerRow, String advice) {
    return new RowBudget(Runtime.getRuntime().maxMemory() / bytesPerRow, advice);
  }

  /**
   * An equal budget whose error names no option, for a command that has none to ask for fewer rows.
   */
  public RowBudget withoutOptions() {
    return new RowBudget(limit, "");
  }

  void take() {
    if (++used > limit) {
      throw new BadInputException(
          "the report has more than "
              + limit
              + " rows, the limit for this heap; "
              + (advice.isEmpty() ? "" : advice + ", or ")
              + "raise -Xmx in JAVA_OPTS");
    }
  }

  void giveBack(int rows) {
    used -= rows;
  }
}
