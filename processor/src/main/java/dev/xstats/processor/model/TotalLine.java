package dev.xstats.processor.model;

import dev.xstats.weaver.RowKind;

/** One {@code Total} annotation. Its rate is empty if it has none. */
public record TotalLine(
    Located<Character> category,
    RowKind kind,
    Located<String> label,
    Located<String> rate,
    Site site) {}
