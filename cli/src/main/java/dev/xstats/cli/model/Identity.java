package dev.xstats.cli.model;

/**
 * The content of a trace's {@code GASNET_TRACE_MAGIC} line: a thread's number, and its job's name
 * and size.
 */
public record Identity(Dialect dialect, ThreadId thread, long number, String job, long jobSize) {}
