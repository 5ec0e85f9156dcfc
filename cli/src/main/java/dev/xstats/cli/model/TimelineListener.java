package dev.xstats.cli.model;

import java.util.SortedMap;

/**
 * Receives the events of a timeline, whatever its format. Times are nanoseconds on a clock that all
 * ranks share, and never negative.
 *
 * <p>Threads come in any mixture. Each has one stack, on which every {@link #begin} gets its {@link
 * #end} and time never goes back; its other events may be out of order.
 */
public interface TimelineListener {
  /** Whether events need their {@link EventDetails}, which take time to read. */
  default boolean wantsDetails() {
    return false;
  }

  /** Announces a rank, before all its threads and events. */
  default void rank(TimelineRank rank) {}

  /** A note of the rank's writer, about dropped events or the end of its file. */
  default void note(TimelineRank rank, long time, String text, EventDetails details) {}

  /** A pause of the rank's JVM. */
  default void pause(TimelineRank rank, long start, long end, String cause) {}

  /** Announces a thread, before all its events. */
  default void thread(TimelineThread thread) {}

  default void begin(TimelineThread thread, long time, SpanName name, EventDetails details) {}

  /** Ends the newest span. One that is not {@code finished} was open when the file ended. */
  default void end(TimelineThread thread, long time, boolean finished, EventDetails details) {}

  /** A span that is not on the stack, and may overlap any other. */
  default void overlap(
      TimelineThread thread,
      long start,
      long end,
      boolean finished,
      SpanName name,
      EventDetails details) {}

  default void mark(TimelineThread thread, long time, String text, EventDetails details) {}

  /** A counter's new value, which is a {@code Long} or a {@code Double}. */
  default void value(
      TimelineThread thread, long time, CounterTrack track, Number value, EventDetails details) {}

  default void send(
      TimelineThread thread, long time, long link, long bytes, EventDetails details) {}

  /** The receipt of a message. It may come before its send, and many times for one send. */
  default void receive(TimelineThread thread, long time, long link, EventDetails details) {}

  /** How many records of each code a Projections log has. */
  default void records(TimelineThread thread, SortedMap<Integer, Long> countsByCode) {}

  /** Ends a thread, after all its events, with the first and last time that they mention. */
  default void threadEnd(TimelineThread thread, long first, long last) {}
}
