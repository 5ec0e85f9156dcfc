package dev.xstats.bridge;

import java.util.List;

/**
 * The series of one name at one reading. Like {@link Feed}, it is for XStats' own bridges, and no
 * accessor ever goes.
 *
 * @param name lower-case words with dots between, which end with those of the unit
 * @param unit its words with underscores between; empty if there is none
 * @param isCounter whether its values never fall
 * @param isDistribution whether its points have buckets; if it is neither, it is a gauge
 */
public record Metric(
    String name,
    String unit,
    String help,
    boolean isCounter,
    boolean isDistribution,
    List<Point> points) {}
