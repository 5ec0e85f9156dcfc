package dev.xstats.cli.model;

/** Consecutive ranks that agree on a setting; {@code differs} if other ranks do not. */
public record EnvironmentLine(String label, RankSet.Run ranks, String value, boolean differs) {}
