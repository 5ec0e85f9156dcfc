package dev.xstats.processor.model;

/** One {@code Counter}, {@code IntVal} or {@code TimeVal} annotation. */
public record RowAnnotation(
    RowKind kind,
    Located<String> name,
    Located<Character> category,
    Located<String> desc,
    boolean hasPeer,
    Site site) {}
