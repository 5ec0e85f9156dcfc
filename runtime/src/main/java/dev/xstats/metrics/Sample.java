package dev.xstats.metrics;

/** A series and its value at one reading. */
public record Sample(Series series, double value) {}
