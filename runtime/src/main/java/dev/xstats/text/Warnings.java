package dev.xstats.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintStream;

/** Writes warnings to stderr, one line each. */
public final class Warnings {
  private Warnings() {}

  /** Prints a warning. It never throws, even if the program's own stderr does. */
  public static void warn(String message) {
    try {
      byte[] line = ("XStats warning: " + Escapes.oneLine(message) + "\n").getBytes(UTF_8);
      PrintStream err = System.err;
      err.write(line, 0, line.length);
      err.flush();
    } catch (RuntimeException stderrIsBroken) {
      // There is nowhere left to report it.
    }
  }

  /** Describes what users' code threw, whose own {@code toString} may throw too. */
  public static String describe(Throwable thrown) {
    try {
      return String.valueOf(thrown);
    } catch (RuntimeException | Error again) {
      return thrown.getClass().getName();
    }
  }
}
