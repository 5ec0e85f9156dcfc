package dev.xstats.model;

/**
 * A call or a task that had begun and not ended.
 *
 * @param nanos for how long it had been open
 */
public record OpenCall(long threadId, String thread, String name, long nanos) {}
