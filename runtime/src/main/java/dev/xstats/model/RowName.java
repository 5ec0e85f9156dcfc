package dev.xstats.model;

/** A row as trace events name it. */
public record RowName(String table, RowSpec row) {}
