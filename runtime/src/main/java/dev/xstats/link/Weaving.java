package dev.xstats.link;

import dev.xstats.Trace;
import dev.xstats.event.CopiedArguments;
import dev.xstats.host.Failures;
import dev.xstats.host.GlobalGates;
import dev.xstats.host.ThreadRecords;
import dev.xstats.lifecycle.Launcher;
import dev.xstats.lifecycle.Startup;
import org.jspecify.annotations.Nullable;

/** What woven code calls where no table is involved; it is of level 2 unless it says otherwise. */
@SuppressWarnings("exports") // Users need not have JSpecify.
public final class Weaving {
  private Weaving() {}

  /** {@code Trace.message}, for a call that knows its file and line. */
  public static void message(char category, String message, String file, int line) {
    if (Trace.enabled(category)) {
      Launcher.tracer().message(category, message, file, line);
    }
  }

  /** {@code Trace.printf}, for a call that knows its file and line. */
  public static void printf(
      char category, String format, @Nullable Object[] args, String file, int line) {
    if (Trace.enabled(category)) {
      Launcher.tracer().printf(category, format, args, file, line);
    }
  }

  /**
   * Level 3: starts a message with a constant format, for the writer to format. Call {@code add}
   * for each argument, and then {@link #endMessage}.
   *
   * @return the message so far; null, here or from {@code add}, if it is off or has been dropped
   */
  public static @Nullable Object beginMessage(char category, String format) {
    return Trace.enabled(category) ? Launcher.tracer().beginMessage(category, format) : null;
  }

  /** Level 3: adds an integer, a char or a boolean; {@code type} is its descriptor. */
  public static @Nullable Object add(@Nullable Object message, long value, char type) {
    return message == null ? null : ((CopiedArguments) message).add(value, type);
  }

  /** Level 3: adds a float or a double; {@code type} is its descriptor. */
  public static @Nullable Object add(@Nullable Object message, double value, char type) {
    return add(message, Double.doubleToRawLongBits(value), type);
  }

  /** Level 3: adds a reference. */
  public static @Nullable Object add(@Nullable Object message, @Nullable Object value) {
    return message == null ? null : ((CopiedArguments) message).add(value);
  }

  /** Level 3: traces a message that has all its arguments. */
  public static void endMessage(@Nullable Object message, String file, int line) {
    if (message != null) {
      ((CopiedArguments) message).trace(file, line);
    }
  }

  /** Level 3: {@link #blame}, under a name that a runtime has only if it has {@link #endBlame}. */
  public static int @Nullable [] beginBlame(String file, int line) {
    return blame(file, line);
  }

  /** Level 3: ends a blame. If this throws, the caller must store the 0 itself. */
  public static void endBlame(int @Nullable [] token) {
    if (token != null) {
      token[0] = 0;
    }
  }

  /**
   * Blames this thread's events on a line, unless its position is frozen or no line is traced.
   *
   * @return null if nothing changed; else the caller ends the blame by storing 0 in element 0
   */
  public static int @Nullable [] blame(String file, int line) {
    try {
      return blamesCallers() ? ThreadRecords.current().position.blame(file, line) : null;
    } catch (Throwable failure) {
      Failures.inProbe(failure);
      return null;
    }
  }

  private static boolean blamesCallers() {
    return Startup.isReadyToTrace() && GlobalGates.CALLER_LINES.isOpen();
  }
}
