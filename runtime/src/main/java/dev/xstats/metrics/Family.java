package dev.xstats.metrics;

/**
 * One figure of one row, which has a series for each label and instance.
 *
 * @param name lower-case words with dots between, the last of which are those of the unit
 * @param isCounter whether its values never fall
 * @param isMaximum whether series together have the greatest of their values, and not the sum
 * @param unit empty if there is none
 * @param help one line, never empty
 */
public record Family(String name, boolean isCounter, boolean isMaximum, String unit, String help) {}
