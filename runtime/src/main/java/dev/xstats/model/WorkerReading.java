package dev.xstats.model;

import java.util.List;
import java.util.OptionalDouble;

/**
 * One column of a task profiler's tables.
 *
 * @param thread the name of its thread, or words for the threads that share it
 * @param events how often each {@link TaskEvent} happened there, in their order
 * @param levelNanos the time at each level from 0; empty where the clock could not be read
 */
public record WorkerReading(String thread, List<Long> events, List<Long> levelNanos) {
  /** Levels run from 0, the whole period, to one less than this. */
  public static final int LEVELS = 4;

  /** How often an event happened. */
  @SuppressWarnings("EnumOrdinal") // The list is in the enum's order.
  public long count(TaskEvent event) {
    return events.get(event.ordinal());
  }

  /** The time in tasks for each that finished; empty if none did, or the time is unknown. */
  public OptionalDouble granularityNanos() {
    long finishes = count(TaskEvent.FINISH);
    return levelNanos.isEmpty() || finishes == 0
        ? OptionalDouble.empty()
        : OptionalDouble.of((double) levelNanos.get(1) / finishes);
  }

  /** The share of level 0 that was spent in tasks; empty if the times are unknown. */
  public OptionalDouble busyPercent() {
    if (levelNanos.isEmpty()) {
      return OptionalDouble.empty();
    }
    long whole = levelNanos.get(0);
    return OptionalDouble.of(whole == 0 ? 0 : 100.0 * levelNanos.get(1) / whole);
  }
}
