package dev.xstats.metrics;

import dev.xstats.model.Histogram;

/**
 * A series and its figures at one reading.
 *
 * @param value of a distribution, the sum of its values
 * @param histogram empty but for a distribution
 */
public record Sample(Series series, double value, Histogram histogram) {}
