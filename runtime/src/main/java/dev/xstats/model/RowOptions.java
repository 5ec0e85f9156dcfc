package dev.xstats.model;

import java.util.List;

/**
 * What a row's annotation says beyond its category and description.
 *
 * @param unit empty if there is none
 * @param sampleEvery 1 if every call is timed
 * @param by the simple name of the enum that labels the row; empty if there is none
 * @param labels the constants of that enum, in order
 */
public record RowOptions(
    String unit, boolean percentiles, int sampleEvery, String by, List<String> labels) {
  /** The options of a plain row. */
  public static final RowOptions NONE = new RowOptions("", false, 1, "", List.of());

  /** The label of null, and of a constant that the enum gained after the table was compiled. */
  public static final String OTHER_LABEL = "(other)";

  /** Whether the row has a part for each constant of an enum. */
  public boolean isLabelled() {
    return !by.isEmpty();
  }

  /** Whether only some calls are timed. */
  public boolean isSampled() {
    return sampleEvery > 1;
  }

  /** How many parts the row is kept in: one, or one for each label and {@link #OTHER_LABEL}. */
  public int parts() {
    return labels.size() + 1;
  }

  /** The label of one part of a labelled row. */
  public String label(int part) {
    return part < labels.size() ? labels.get(part) : OTHER_LABEL;
  }
}
