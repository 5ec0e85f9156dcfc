package dev.xstats.output;

import java.io.IOException;
import java.io.PrintStream;
import java.util.Locale;

/** The program's standard streams, which are looked up at each write and never closed. */
enum Console implements Destination {
  STDOUT,
  STDERR;

  @Override
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  @Override
  public void write(byte[] bytes, int length) throws IOException {
    try {
      PrintStream stream = this == STDOUT ? System.out : System.err;
      stream.write(bytes, 0, length);
      // This flushes, too.
      if (stream.checkError()) {
        throw new IOException("the stream is closed or failing");
      }
    } catch (RuntimeException e) {
      throw new IOException(e);
    }
  }

  @Override
  public void close() {}
}
