package dev.xstats.model;

/**
 * The part of a row that has one label.
 *
 * @param period the figures since the last reset
 * @param sinceStart the figures that no reset touches; they have no extremes
 */
public record LabelReading(String label, Reading period, Reading sinceStart) {}
