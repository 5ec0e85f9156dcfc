package dev.xstats.link;

import dev.xstats.facade.Launcher;
import dev.xstats.facade.Startup;
import dev.xstats.host.GlobalGates;
import dev.xstats.host.Positions;
import dev.xstats.text.Messages;
import org.jspecify.annotations.Nullable;

/**
 * What woven code calls where no table is involved; all of it is of level 2. A woven class catches
 * the {@link LinkageError} of an older runtime, and goes on without source lines.
 */
@SuppressWarnings("exports") // Users need not have JSpecify.
public final class Weaving {
  static {
    Startup.launchIfSet();
  }

  private Weaving() {}

  /** {@code Trace.message}, for a call that knows its file and line. */
  public static void message(char category, String message, String file, int line) {
    if (GlobalGates.TRACE.passes(category)) {
      Launcher.engine().tracer().message(category, message, file, line);
    }
  }

  /** {@code Trace.printf}, for a call that knows its file and line. */
  public static void printf(
      char category, String format, @Nullable Object[] args, String file, int line) {
    if (GlobalGates.TRACE.passes(category)) {
      message(category, Messages.format(format, args), file, line);
    }
  }

  /**
   * Blames this thread's events on a line, unless its position is frozen or no line is traced.
   *
   * @return null if nothing changed; else the caller ends the blame by storing 0 in element 0
   */
  public static int @Nullable [] blame(String file, int line) {
    return GlobalGates.CALLER_LINES.isOpen() ? Positions.own().blame(file, line) : null;
  }
}
