package dev.xstats;

import dev.xstats.event.Printf;
import dev.xstats.host.Failures;
import dev.xstats.host.GlobalGates;
import dev.xstats.host.Headroom;
import dev.xstats.lifecycle.Launcher;
import dev.xstats.lifecycle.Startup;
import dev.xstats.text.ValueText;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Messages for the trace and the statistics, under the part of the mask that no scope names.
 *
 * <p>A category is a letter in either case; any other character counts as {@code H}. {@code U} is
 * on whatever the mask says. Arguments are like those of {@code assert}: do not rely on their being
 * evaluated while the category is off. No argument makes a method here throw. A message is
 * truncated at 1,019 characters.
 */
@SuppressWarnings({"exports", "AnnotateFormatMethod"}) // Users need no library of annotations.
public final class Trace {
  private Trace() {}

  /** Whether messages of this category are being traced. */
  public static boolean enabled(char category) {
    try {
      return Startup.isReadyToTrace() && GlobalGates.TRACE.passes(category);
    } catch (Throwable failure) {
      Failures.inProbe(failure);
      return false;
    }
  }

  /** Traces a message. */
  public static void message(char category, String message) {
    if (enabled(category)) {
      Launcher.tracer().message(category, message, null, 0);
    }
  }

  /**
   * Traces a message in the syntax of {@link java.util.Formatter}, in the root locale. It shows the
   * arguments as they are at the call. If they do not match the format, the line says so.
   */
  public static void printf(char category, String format, @Nullable Object... args) {
    if (enabled(category)) {
      Launcher.tracer().printf(category, format, args, null, 0);
    }
  }

  /**
   * Writes a line where {@link XStats#dump()} would, if the category is in the statistics mask. The
   * line is written before the call returns, so keep it out of hot code.
   */
  public static void statsPrintf(char category, String format, @Nullable Object... args) {
    try {
      if (Startup.isReadyToTrace() && GlobalGates.STATS.passes(category)) {
        writeToStats(category, format, args);
      }
    } catch (Throwable failure) {
      Failures.inProbe(failure);
    }
  }

  private static void writeToStats(char category, String format, @Nullable Object[] args) {
    if (Headroom.isEnough()) {
      Launcher.engine().reporter().statsMessage(category, Printf.format(format, args));
    } else {
      Failures.lost(null);
    }
  }

  /**
   * How many events have been dropped since the start; one that two sinks missed may count twice.
   */
  public static long dropped() {
    return Launcher.droppedEvents();
  }

  /** Up to 8 bytes in hex on the line; more as rows of hex and text below it, up to 160 bytes. */
  public static String hex(byte[] bytes, int offset, int length) {
    return ValueText.hex(bytes, offset, length);
  }

  /**
   * The names of the bits that are set, each after the prefix, such as {@code F_READ|F_SYNC}. It is
   * {@code (empty)} for 0, and {@code (invalid)} if a bit has no name.
   *
   * @param names from the lowest bit up
   */
  public static String bits(long value, String prefix, @Nullable String... names) {
    return ValueText.bits(value, prefix, names);
  }

  /** A magic number in hex, then its bytes as text in little-endian order. */
  public static String magic(long value) {
    return ValueText.magic(value);
  }

  /** Strides or extents, as {@code [1, 2, 3]}. */
  public static String strides(long... values) {
    return Arrays.toString(values);
  }
}
