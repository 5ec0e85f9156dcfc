package dev.xstats.cli.model;

/** What the spans that are summed together have in common. */
public record SpanName(SpanKind kind, String text) {}
