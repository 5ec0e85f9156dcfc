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
   * Level 3: starts copying the arguments of a constant format, for the writer to format. Call it
   * only past an open gate, and then {@code copy} for each argument.
   *
   * @return what stands for the arguments in one call of {@link #printf} or a table's {@code trace}
   *     on this thread; or null, here or from {@code copy}, if that call needs the real ones
   */
  public static Object @Nullable [] beginCopy(String format) {
    return Launcher.tracer().pipeline().beginArguments(format);
  }

  /** Level 3: copies an integer, a char or a boolean; {@code type} is its descriptor. */
  public static Object @Nullable [] copy(Object @Nullable [] copies, long value, char type) {
    return CopiedArguments.add(copies, value, type);
  }

  /** Level 3: copies a float or a double; {@code type} is its descriptor. */
  public static Object @Nullable [] copy(Object @Nullable [] copies, double value, char type) {
    return CopiedArguments.add(copies, Double.doubleToRawLongBits(value), type);
  }

  /** Level 3: copies a reference. */
  public static Object @Nullable [] copy(Object @Nullable [] copies, @Nullable Object value) {
    return CopiedArguments.add(copies, value);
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
