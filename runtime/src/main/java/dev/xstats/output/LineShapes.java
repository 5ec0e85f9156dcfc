package dev.xstats.output;

import dev.xstats.host.Clock;
import dev.xstats.host.Threads;
import dev.xstats.text.Escapes;
import dev.xstats.text.Utf8Buffer;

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
    appendEvent(Threads.idHint(Thread.currentThread()), Clock.nanos(), category, message, line);
    return line.toString();
  }

  void appendEvent(long thread, long nanos, char category, String message, Utf8Buffer out) {
    long micros = sinceStart(nanos) / 1000;
    appendUpToMillis(thread, micros / 1000, out);
    out.threeDigits((int) (micros % 1000))
        .text(afterTime("", category) + Escapes.oneLine(message))
        .ascii('\n');
  }

  /** The start of an event's line, but for the last three digits of its time. */
  void appendUpToMillis(long thread, long millis, Utf8Buffer out) {
    out.number(rank, 1).ascii('(').hex(thread).ascii(')').ascii(' ');
    out.number(millis / 1000, 1).ascii('.').threeDigits((int) (millis % 1000));
  }

  /** What lies between an event's time and its message; {@code source} may be empty. */
  static String afterTime(String source, char category) {
    return "s>" + source + " (" + category + ") ";
  }

  static String source(String file, int line) {
    // A bracket would end the position early, and let the rest pass for category and message.
    return " [" + Escapes.oneLine(file).replace("]", Escapes.escape(']')) + ":" + line + "]";
  }
}
