package dev.xstats.processor.model;

import dev.xstats.weaver.RowKind;

/** One {@code Counter}, {@code IntVal}, {@code TimeVal} or {@code Gauge} annotation. */
public record RowAnnotation(
    RowKind kind,
    Located<String> name,
    Located<Character> category,
    Located<String> desc,
    boolean hasPeer,
    RowOptions options,
    Site site) {}
