package dev.xstats.profile;

import dev.xstats.model.Metric;

/** Reads one metric of one thread. Readings never fall. */
public interface Meter {
  /** What it measures. */
  Metric metric();

  /** The reading, for the thread itself. */
  long read();

  /** The reading for any other thread, or {@code otherwise} if it cannot be had. */
  default long readFromOutside(long otherwise) {
    return read();
  }

  /** Marks the start of the profiler's own growth, which a meter may leave out. */
  default void pause() {}

  /** Marks its end. */
  default void resume() {}
}
