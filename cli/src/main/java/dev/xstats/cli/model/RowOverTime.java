package dev.xstats.cli.model;

import java.util.List;
import java.util.SortedMap;

/**
 * The events of a row, or the spans of a name, in equal steps of time.
 *
 * @param unit of the values in {@link Step#bands}
 * @param steps those that were recorded, in order
 */
public record RowOverTime(String name, String unit, List<Step> steps) {
  /**
   * One step.
   *
   * @param start nanoseconds of the wall clock
   * @param bands by the number of bits in a value, how many there were; empty if that is not known
   */
  public record Step(long start, long length, double events, SortedMap<Integer, Double> bands) {}
}
