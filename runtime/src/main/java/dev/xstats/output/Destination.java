package dev.xstats.output;

import java.io.IOException;

/** Somewhere that whole lines go. Each write reaches the operating system before it returns. */
interface Destination {
  /** How much to write at a time where a write may block, so that a slow reader shows progress. */
  int BATCH_BYTES_OF_A_PIPE = 4096;

  /** The name to use in messages. */
  String label();

  /** Whether a write by this thread might wait for ever, as one to a pipe can. */
  boolean mayBlock();

  /** Writes bytes, in one piece among those of other threads. */
  void write(byte[] bytes, int offset, int length) throws IOException;

  /**
   * Starts a new piece if the file is full, or another tool has rotated it, and returns the number
   * of the piece that the next write goes to. Each piece must open alone.
   */
  default long pieceToWrite() throws IOException {
    return 1;
  }

  /** Whether it is rotated by size. */
  default boolean isRotated() {
    return false;
  }

  /** About how much to write at a time. */
  default int batchBytes() {
    return mayBlock() ? BATCH_BYTES_OF_A_PIPE : Integer.MAX_VALUE;
  }

  /** Closes what XStats opened. A later write opens it again, and closes it. */
  void close() throws IOException;
}
