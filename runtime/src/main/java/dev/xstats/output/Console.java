package dev.xstats.output;

import java.io.IOException;
import java.io.PrintStream;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The program's standard streams, which are looked up at each write and never closed. */
enum Console implements Destination {
  STDOUT,
  STDERR;

  /** The stream with this name, or null. Opened as a file, it would have an offset of its own. */
  static @Nullable Console named(String name) {
    return switch (name.toLowerCase(Locale.ROOT)) {
      case "stdout", "/dev/stdout", "/dev/fd/1" -> STDOUT;
      case "stderr", "-", "/dev/stderr", "/dev/fd/2" -> STDERR;
      default -> null;
    };
  }

  private PrintStream stream() {
    return this == STDOUT ? System.out : System.err;
  }

  @Override
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** A thread that holds the stream is the only one that can write to it. */
  @Override
  public boolean mayBlock() {
    return !Thread.holdsLock(stream());
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    PrintStream stream = stream();
    stream.write(bytes, offset, length);
    // This flushes, too.
    if (stream.checkError()) {
      throw new IOException("the stream is closed or failing");
    }
  }

  @Override
  public void close() {}
}
