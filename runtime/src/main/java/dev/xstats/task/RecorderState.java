package dev.xstats.task;

import org.jspecify.annotations.Nullable;

/**
 * What an event must know of its profiler, in one object so that it reads one volatile field.
 *
 * @param period null unless the profiler is running
 * @param snapshot the number of the snapshot that is being taken, or 0; see {@link
 *     VersionedCounters}
 */
record RecorderState(@Nullable Period period, long snapshot) {
  static final RecorderState IDLE = new RecorderState(null, 0);
}
