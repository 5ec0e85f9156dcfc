package dev.xstats.processor.model;

/** An annotation's value and where it was written. */
public record Located<T>(T value, Site site) {}
