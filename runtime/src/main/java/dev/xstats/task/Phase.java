package dev.xstats.task;

import org.jspecify.annotations.Nullable;

/**
 * What an event must know of its profiler, in one object so that it reads one volatile field.
 *
 * @param period null unless the profiler is running
 * @param cut the number of the reading that is being taken, or 0; see {@link Sheet}
 */
record Phase(@Nullable Period period, long cut) {
  static final Phase IDLE = new Phase(null, 0);
}
