package dev.xstats.output;

import org.jspecify.annotations.Nullable;

/**
 * One trace event as an object, with the members of the API's {@code TraceEvent}.
 *
 * @param nanos since XStats started
 * @param file null, as are those after it, where the event has none
 */
public record EventCopy(
    int rank,
    long threadId,
    long nanos,
    char category,
    long value,
    String message,
    String line,
    int sourceLine,
    @Nullable String file,
    @Nullable String table,
    @Nullable String row,
    @Nullable String label,
    @Nullable String instance) {}
