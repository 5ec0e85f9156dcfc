package dev.xstats.cli.analyze;

import dev.xstats.cli.model.DataAccesses;
import dev.xstats.cli.model.ProfileThread;
import dev.xstats.cli.model.UserEvent;
import java.util.Map;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/**
 * One thread's part of a report.
 *
 * @param events those with samples, by their place among the event names of all files; null if the
 *     file has no block of events
 */
public record ThreadSummary(
    ProfileThread thread,
    Map<String, String> metadata,
    FunctionTable table,
    @Nullable SortedMap<Integer, UserEvent> events,
    DataAccesses accesses) {}
