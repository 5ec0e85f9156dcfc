package dev.xstats.cli.model;

/** The kind and name by which spans are summed. */
public record SpanName(SpanKind kind, String text) {}
