package dev.xstats.model;

import org.jspecify.annotations.Nullable;

/**
 * The process that wrote a report.
 *
 * @param program its main class
 * @param command the main class or jar, and the arguments, with their secrets masked
 * @param jobId the launcher's name for the parallel job, or null
 * @param library the version of the XStats runtime
 * @param directory the working directory
 */
public record Origin(
    String host,
    long pid,
    String program,
    String command,
    @Nullable String jobId,
    int rank,
    int size,
    String library,
    String jvm,
    String directory,
    int processors,
    long maxHeapBytes) {}
