package dev.xstats;

import dev.xstats.event.Span;
import dev.xstats.event.TimelineProbes;
import dev.xstats.host.Failures;
import dev.xstats.host.GlobalGates;
import dev.xstats.lifecycle.Startup;
import dev.xstats.profile.Profiler;
import org.jspecify.annotations.Nullable;

/**
 * What a program adds to the timeline in {@code XSTATS_TIMELINEFILE}, beside the spans of its
 * profiled calls, timers and watched tasks. With no timeline, these calls do nothing.
 *
 * <p>A category is a letter in either case, under the part of the trace mask that no scope names;
 * any other character counts as {@code H}. Idle time and memory have none, and are always recorded.
 * No argument makes a method here throw.
 */
public final class Timeline {
  private Timeline() {}

  private static boolean isOpen() {
    return Startup.isReadyForTimeline() && GlobalGates.TIMELINE.isOpen();
  }

  private static boolean passes(char category) {
    return Startup.isReadyForTimeline() && GlobalGates.TIMELINE.passes(category);
  }

  /**
   * Marks the sending of a message.
   *
   * @return the link, to travel with the message to another thread or rank; 0 if the category is
   *     off
   */
  public static long send(char category, long bytes) {
    try {
      return passes(category) ? TimelineProbes.active().send(category, bytes) : 0;
    } catch (Throwable failure) {
      Failures.inProbe(failure);
      return 0;
    }
  }

  /**
   * Marks the receipt of a message, with an arrow from its sending. A broadcast is received many
   * times.
   *
   * @param link from {@link #send}; 0 does nothing
   */
  public static void receive(char category, long link) {
    try {
      if (passes(category) && link != 0) {
        TimelineProbes.active().receive(category, link);
      }
    } catch (Throwable failure) {
      Failures.inProbe(failure);
    }
  }

  /** Shows this thread as idle until it closes the result. Idle time inside idle time is one. */
  public static Idle idle() {
    Idle scope = IdleScope.get();
    beginIdle();
    return scope;
  }

  /** Shows this thread as idle until the matching {@link #endIdle}. */
  public static void beginIdle() {
    try {
      if (isOpen()) {
        TimelineProbes.active().beginIdle();
      }
    } catch (Throwable failure) {
      Failures.inProbe(failure);
    }
  }

  /** Ends this thread's latest {@link #beginIdle}, if it has one. */
  public static void endIdle() {
    try {
      if (isOpen()) {
        TimelineProbes.active().endIdle();
      }
    } catch (Throwable failure) {
      Failures.inProbe(failure);
    }
  }

  /** Marks this moment on this thread. The text is truncated at 1,019 characters. */
  public static void mark(char category, String text) {
    try {
      if (passes(category)) {
        TimelineProbes.active().mark(category, text);
      }
    } catch (Throwable failure) {
      Failures.inProbe(failure);
    }
  }

  /**
   * Puts a value on this thread's innermost open region or task, to tell that call from others. It
   * is copied only if the span is kept, and then cut at 1,019 characters. A span takes 16 keys; the
   * same key again replaces its value.
   */
  public static void annotate(char category, String key, String text) {
    annotate(category, key, 'L', 0, text);
  }

  /** Does {@link #annotate(char, String, String)} with a number. */
  public static void annotate(char category, String key, long value) {
    annotate(category, key, 'J', value, null);
  }

  private static void annotate(
      char category, String key, char type, long word, @Nullable String text) {
    try {
      Span span = passes(category) ? Profiler.innermost() : null;
      if (span != null) {
        span.annotate(key, type, word, text);
      }
    } catch (Throwable failure) {
      Failures.inProbe(failure);
    }
  }

  /**
   * Adds a point to the process's counter track of that name, which is truncated at 200 characters.
   */
  public static void value(char category, String name, long value) {
    try {
      if (passes(category)) {
        TimelineProbes.active().value(category, name, value);
      }
    } catch (Throwable failure) {
      Failures.inProbe(failure);
    }
  }

  /** Adds a point to the process's counter track of that name, unless it is NaN or infinite. */
  public static void value(char category, String name, double value) {
    try {
      if (passes(category)) {
        TimelineProbes.active().value(category, name, value);
      }
    } catch (Throwable failure) {
      Failures.inProbe(failure);
    }
  }

  /** Adds the bytes of the heap that are in use, garbage included, to the track "heap used". */
  public static void memory() {
    try {
      if (isOpen()) {
        TimelineProbes.active().memory();
      }
    } catch (Throwable failure) {
      Failures.inProbe(failure);
    }
  }

  /** A thread's idle time. Only XStats implements this interface. */
  public interface Idle extends AutoCloseable {
    /** Does {@link Timeline#endIdle}. */
    @Override
    void close();
  }
}
