package dev.xstats.model;

import dev.xstats.annotations.StatKind;

/** A row as it was declared. One that is not {@code compiledIn} has no storage. */
public record RowSpec(
    String name, StatKind kind, char category, String description, boolean compiledIn) {}
