package dev.xstats;

import java.util.Optional;

/**
 * One event of the trace. It is immutable, and {@code toString()} gives its {@link #line}. Only
 * XStats implements this interface, and later releases may add to it.
 */
public interface TraceEvent {
  /** The rank of this process. */
  int rank();

  /** The id of the thread that caused it. */
  long threadId();

  /** When it happened, in nanoseconds since XStats started. */
  long nanos();

  /** Its category letter. */
  char category();

  /** The thread's position at the time, if it had one and {@code N} was in the trace mask. */
  Optional<SourceLine> sourceLine();

  /** The qualified name of the row's table; empty for a message. */
  Optional<String> table();

  /** The name of the row; empty for a message. */
  Optional<String> row();

  /** The name of the constant, if the row is declared with {@code by}. */
  Optional<String> label();

  /** The name of the instance, truncated to 200 characters, if the event was recorded on one. */
  Optional<String> instance();

  /** The row's amount, value, nanoseconds or new level; 0 for a message. */
  long value();

  /** What the line says after its category, such as {@code PUT: sz = 8}. */
  String message();

  /** The event as a trace file has it, with no newline at the end. */
  String line();
}
