package dev.xstats.format;

import dev.xstats.text.Escapes;
import dev.xstats.text.Utf8Buffer;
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

  /** The rank that starts each line. */
  public int rank() {
    return rank;
  }

  /** The nanoseconds from the start to a reading of the clock. */
  public long sinceStart(long nanos) {
    return Math.max(0, nanos - startNanos);
  }

  /** A banner or summary line. */
  public String plain(String text) {
    return rank + "> " + Escapes.oneLine(text) + "\n";
  }

  /** A client's message in the statistics. */
  public String statsMessage(char category, String message) {
    return rank + "> (" + category + ") " + Escapes.indented(message) + "\n";
  }

  /** An event of XStats' own, on the current thread, now. */
  public String event(char category, String message) {
    Utf8Buffer line = new Utf8Buffer();
    new EventLines(this)
        .appendOwn(
            Threads.idHint(Thread.currentThread()), System.nanoTime(), category, message, line);
    return line.toString();
  }
}
