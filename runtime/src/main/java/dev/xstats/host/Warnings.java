package dev.xstats.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.xstats.text.Escapes;
import java.io.PrintStream;
import java.time.Duration;

/** Writes warnings to stderr, one line each. */
public final class Warnings {
  private static final Duration LIMIT = Duration.ofSeconds(1);

  private Warnings() {}

  /**
   * Prints a warning. Stderr is the program's: it may throw, be blocked, be locked by a thread that
   * is waiting for this one, or lead back into XStats. So another thread does the printing.
   */
  public static void warn(String message) {
    byte[] line = ("XStats warning: " + Escapes.oneLine(message) + "\n").getBytes(UTF_8);
    PrintStream err = System.err;
    Daemons.runWithin(LIMIT, "xstats-warning", () -> print(err, line));
  }

  private static void print(PrintStream err, byte[] line) {
    try {
      err.write(line, 0, line.length);
      err.flush();
    } catch (RuntimeException stderrIsBroken) {
      // There is nowhere left to report it.
    }
  }
}
