package dev.xstats.output;

import java.io.IOException;

/** Somewhere that whole lines go. Each write reaches the operating system before it returns. */
interface Destination {
  /** The name to use in messages. */
  String label();

  /** Writes bytes, in one piece among those of other threads. */
  void write(byte[] bytes, int length) throws IOException;

  /** Closes what XStats opened. A later write appends, and closes again. */
  void close() throws IOException;
}
