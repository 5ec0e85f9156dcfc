package dev.xstats;

import dev.xstats.event.TimelineProbes;
import dev.xstats.facade.IdleScope;
import dev.xstats.facade.Startup;
import dev.xstats.host.GlobalGates;

/**
 * What a program adds to the timeline in {@code XSTATS_TIMELINEFILE}, beside the spans of its
 * profiled calls, timers and watched tasks. With no timeline, these calls do nothing.
 *
 * <p>A category is a letter in either case, under the part of the trace mask that no scope names;
 * any other character counts as {@code H}. Idle time and memory have none, and are always recorded.
 * No method here throws.
 */
public final class Timeline {
  static {
    IdleScope.prepare();
    Startup.launchIfSet();
  }

  private Timeline() {}

  /**
   * Marks the sending of a message.
   *
   * @return the link, to travel with the message to another thread or rank; 0 if the category is
   *     off
   */
  public static long send(char category, long bytes) {
    return GlobalGates.TIMELINE.passes(category)
        ? TimelineProbes.active().send(category, bytes)
        : 0;
  }

  /**
   * Marks the receipt of a message, with an arrow from its sending. A broadcast is received many
   * times.
   *
   * @param link from {@link #send}; 0 does nothing
   */
  public static void receive(char category, long link) {
    if (GlobalGates.TIMELINE.passes(category) && link != 0) {
      TimelineProbes.active().receive(category, link);
    }
  }

  /** Shows this thread as idle until it closes the result. Idle time inside idle time is one. */
  public static Idle idle() {
    beginIdle();
    return IdleScope.INSTANCE;
  }

  /** Shows this thread as idle until the matching {@link #endIdle}. */
  public static void beginIdle() {
    if (GlobalGates.TIMELINE.isOpen()) {
      TimelineProbes.active().beginIdle();
    }
  }

  /** Ends this thread's latest {@link #beginIdle}, if it has one. */
  public static void endIdle() {
    if (GlobalGates.TIMELINE.isOpen()) {
      TimelineProbes.active().endIdle();
    }
  }

  /** Marks this moment on this thread. The text is cut at 1,019 characters. */
  public static void mark(char category, String text) {
    if (GlobalGates.TIMELINE.passes(category)) {
      TimelineProbes.active().mark(category, text);
    }
  }

  /** Adds a point to the process's counter track of that name, which is cut at 200 characters. */
  public static void value(char category, String name, long value) {
    if (GlobalGates.TIMELINE.passes(category)) {
      TimelineProbes.active().value(category, name, value);
    }
  }

  /** The same for a fraction. NaN and the infinities are ignored. */
  public static void value(char category, String name, double value) {
    if (GlobalGates.TIMELINE.passes(category)) {
      TimelineProbes.active().value(category, name, value);
    }
  }

  /** Adds the bytes of the heap that are in use, garbage included, to the track "heap used". */
  public static void memory() {
    if (GlobalGates.TIMELINE.isOpen()) {
      TimelineProbes.active().memory();
    }
  }

  /** A thread's idle time. Only XStats implements this interface. */
  public interface Idle extends AutoCloseable {
    /** Does {@link Timeline#endIdle}. */
    @Override
    void close();
  }
}
