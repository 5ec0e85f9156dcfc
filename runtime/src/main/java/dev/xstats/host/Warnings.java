package dev.xstats.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.xstats.text.Escapes;
import dev.xstats.text.Messages;
import java.io.PrintStream;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Writes warnings to stderr, one line each. One that there is no room to print waits for the next
 * chance. This class has no initialiser, since its first use may be at the end of a stack.
 */
public final class Warnings {
  private static final int LIMIT_SECONDS = 1;

  /** The warnings that could not be printed, with a newline between. */
  @GuardedBy("Warnings.class")
  private static @Nullable String unprinted;

  private Warnings() {}

  /** Prints a warning, now or at a later {@link #giveDeferred}. */
  public static void warn(String message) {
    if (!Headroom.isEnough() || !tryPrint(message)) {
      keep(message);
    }
  }

  /** Prints the warnings that had to wait, if there is room now. It throws nothing. */
  public static void giveDeferred() {
    try {
      if (isAnyDeferred() && Headroom.isEnough()) {
        printDeferred();
      }
    } catch (VirtualMachineError stillNoRoom) {
      // They go on waiting.
    }
  }

  /** Takes the last chance to print the warnings that wait; if that fails, prints another. */
  public static void giveDeferredOr(PreparedWarning lastResort) {
    try {
      if (printDeferred()) {
        return;
      }
    } catch (VirtualMachineError stillNoRoom) {
      // The last resort needs no memory.
    }
    lastResort.print();
  }

  private static boolean printDeferred() {
    for (String next = take(); next != null; next = take()) {
      if (!tryPrint(next)) {
        keep(next);
        return false;
      }
    }
    return true;
  }

  private static synchronized boolean isAnyDeferred() {
    return unprinted != null || FailureWarning.isAnyWaiting() || Failures.isWarningDue();
  }

  private static @Nullable String take() {
    String text = takeUnprinted();
    text = text != null ? text : FailureWarning.take();
    return text != null ? text : Failures.takeWarning();
  }

  private static synchronized @Nullable String takeUnprinted() {
    String all = unprinted;
    int end = all == null ? -1 : all.indexOf('\n');
    String first = all == null || end < 0 ? all : all.substring(0, end);
    unprinted = all == null || end < 0 ? null : all.substring(end + 1);
    return first;
  }

  private static synchronized void keep(String message) {
    try {
      String line = message.replace('\n', ' ');
      unprinted = unprinted == null ? line : unprinted + '\n' + line;
    } catch (OutOfMemoryError full) {
      // The warnings that are already waiting tell of the same trouble.
    }
  }

  /** A failure with its root cause, as an error of a class's initialiser says nothing without. */
  static String describe(Throwable failure) {
    String text = Messages.describe(failure);
    return failure instanceof LinkageError && failure.getCause() != null
        ? text + " (" + Messages.describe(failure.getCause()) + ")"
        : text;
  }

  static byte[] lineOf(String message) {
    return ("XStats warning: " + Escapes.oneLine(message) + "\n").getBytes(UTF_8);
  }

  /**
   * Stderr is the program's: it may throw, be blocked, be locked by a thread that is waiting for
   * this one, or lead back into XStats. So another thread does the printing.
   */
  private static boolean tryPrint(String message) {
    try {
      byte[] line = lineOf(message);
      PrintStream err = System.err;
      boolean[] hadRoom = {false};
      boolean hasEnded =
          Daemons.runWithin(
              Duration.ofSeconds(LIMIT_SECONDS),
              "xstats-warning",
              () -> hadRoom[0] = print(err, line));
      return !hasEnded || hadRoom[0];
    } catch (Throwable noRoomOrNotAllowed) {
      return false;
    }
  }

  /** Returns false if it is worth trying again. */
  static boolean print(PrintStream err, byte[] line) {
    try {
      err.write(line, 0, line.length);
      err.flush();
    } catch (OutOfMemoryError full) {
      return false;
    } catch (Throwable stderrIsBroken) {
      // There is nowhere left to report it.
    }
    return true;
  }
}
