package dev.xstats.output;

import java.io.IOException;

/** Somewhere that whole lines go. Each write reaches the operating system before it returns. */
interface Destination {
  /** How much to write at a time where a write may block, so that a slow reader shows progress. */
  int PIECE_BYTES = 4096;

  /** The name to use in messages. */
  String label();

  /** Whether a write by this thread might wait for ever, as one to a pipe can. */
  boolean mayBlock();

  /** Writes bytes, in one piece among those of other threads. */
  void write(byte[] bytes, int offset, int length) throws IOException;

  /** Closes what XStats opened. A later write opens it again, and closes it. */
  void close() throws IOException;
}
