package dev.xstats.lifecycle;

import dev.xstats.config.Settings;
import dev.xstats.stats.CaptureState;

/**
 * Where a recording that began after the start counts from, whatever is reset meanwhile.
 *
 * @param dropped the trace events that had been dropped by then
 * @param lost the events that probes had lost by then
 */
record OwnPeriod(Settings settings, CaptureState rows, long startNanos, long dropped, long lost) {}
