package dev.xstats.format;

import dev.xstats.text.Columns;
import dev.xstats.text.Escapes;
import dev.xstats.thread.Threads;

/** GASNet's line shapes, for one rank. */
public final class LineShapes {
  private final int rank;
  private final long startNanos;

  /** Makes shapes whose times count from {@code startNanos}. */
  public LineShapes(int rank, long startNanos) {
    this.rank = rank;
    this.startNanos = startNanos;
  }

  /** A banner or summary line. */
  public String plain(String text) {
    return rank + "> " + Escapes.oneLine(text) + "\n";
  }

  /** An event of the current thread, now. */
  public String event(char category, String message) {
    String thread = Long.toHexString(Threads.idHint(Thread.currentThread()));
    return rank
        + "("
        + thread
        + ") "
        + seconds()
        + "s> ("
        + category
        + ") "
        + Escapes.oneLine(message)
        + "\n";
  }

  /** The seconds since the start. */
  String seconds() {
    return Columns.seconds(System.nanoTime() - startNanos);
  }
}
