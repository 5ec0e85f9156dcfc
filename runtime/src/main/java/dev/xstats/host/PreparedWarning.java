package dev.xstats.host;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;

/** A warning that is made beforehand, so that it can be printed with no memory at all. */
public final class PreparedWarning {
  private final byte[] line;

  /** For when {@code System.err} needs memory, as its first use does on JDK 25. */
  private final OutputStream descriptor = openDescriptor();

  /** Prepares a warning, and prints nothing. */
  public PreparedWarning(String message) {
    // The first use of a class, even the JDK's, calls this class's loader, which allocates.
    Class<?> unused = PrintStream.class;
    line = Warnings.lineOf(message);
  }

  private static OutputStream openDescriptor() {
    try {
      OutputStream stream = new FileOutputStream(FileDescriptor.err);
      stream.write(new byte[0]);
      return stream;
    } catch (IOException | SecurityException notAllowed) {
      return OutputStream.nullOutputStream();
    }
  }

  void print() {
    try {
      if (!Warnings.print(System.err, line)) {
        descriptor.write(line);
      }
    } catch (Throwable stderrIsBroken) {
      // There is nowhere left to report it.
    }
  }
}
