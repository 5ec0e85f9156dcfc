package dev.xstats.cli.model;

import org.jspecify.annotations.Nullable;

/**
 * What the files of one run have in common.
 *
 * @param word the word after the count on the first line, which names the metric
 * @param isTime whether figures are microseconds rather than counts
 * @param isEstimate whether times come from XStats' ticks
 * @param tables the names of a static profile; null for any other
 */
public record ProfileKind(
    String word,
    boolean isTime,
    boolean hasDeviations,
    boolean isEstimate,
    @Nullable StaticTables tables) {
  public static final String PLAIN_TIME = "templated_functions";
  public static final String PLAIN_COUNTS = "templated_functions_hw_counters";

  public static ProfileKind ofStatic(StaticTables tables) {
    return new ProfileKind("functions", true, false, false, tables);
  }

  /** Describes this kind of profile for an error message. */
  public String describe() {
    if (tables != null) {
      return "a static profile of " + tables.dependencyFile();
    }
    return word + (hasDeviations ? " with deviations" : "") + (isEstimate ? " by ticks" : "");
  }
}
