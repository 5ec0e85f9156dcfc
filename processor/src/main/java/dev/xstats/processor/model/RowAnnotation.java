package dev.xstats.processor.model;

/** One {@code Counter}, {@code IntVal} or {@code TimeVal} annotation. */
public record RowAnnotation(
    RowKind kind, Located<Character> category, Located<String> desc, boolean hasPeer, Site site) {}
