package dev.xstats.model;

import java.util.ArrayList;
import java.util.List;

/**
 * What a row's annotation says beyond its category and description.
 *
 * @param unit empty if there is none
 * @param sampleEvery 1 if every call is timed
 * @param by the simple name of the enum that labels the row; empty if there is none
 * @param labels the constants of that enum, in order
 * @param hasOutcome whether each label is split in two, as {@link #withOutcome} does it
 * @param edges the rising upper bounds of the buckets that metrics have; none if it declares none
 */
public record RowOptions(
    String unit,
    boolean percentiles,
    int sampleEvery,
    String by,
    List<String> labels,
    boolean hasOutcome,
    List<Long> edges) {
  /** The options of a plain row. */
  public static final RowOptions NONE = new RowOptions("", false, 1, "", List.of());

  /** The label of null, and of a constant that the enum gained after the table was compiled. */
  public static final String OTHER_LABEL = "(other)";

  /** The outcome of a call that returned. */
  public static final String OK = "ok";

  /** The outcome of a call that threw. */
  public static final String FAILED = "failed";

  /** What the outcome is called in {@link #by}. */
  public static final String OUTCOME = "outcome";

  /** Options with no outcome and no edges. */
  public RowOptions(
      String unit, boolean percentiles, int sampleEvery, String by, List<String> labels) {
    this(unit, percentiles, sampleEvery, by, labels, false, List.of());
  }

  /** Splits the row into {@code ok} and {@code failed}, or each label, as in {@code GET/ok}. */
  public RowOptions withOutcome() {
    List<String> split = new ArrayList<>();
    for (String prefix : isLabelled() ? labels : List.of("")) {
      split.add(join(prefix, OK));
      split.add(join(prefix, FAILED));
    }
    return new RowOptions(
        unit, percentiles, sampleEvery, join(by, OUTCOME), List.copyOf(split), true, edges);
  }

  private static String join(String first, String second) {
    return first.isEmpty() ? second : first + '/' + second;
  }

  /** Undoes {@link #withOutcome}, if that was done. */
  public RowOptions withoutOutcome() {
    if (!hasOutcome) {
      return this;
    }
    List<String> constants = new ArrayList<>();
    for (int part = 0; part < labels.size() && !by.equals(OUTCOME); part += 2) {
      constants.add(beforeOutcome(labels.get(part)));
    }
    return new RowOptions(
        unit, percentiles, sampleEvery, beforeOutcome(by), constants, false, edges);
  }

  private static String beforeOutcome(String joined) {
    return joined.substring(0, Math.max(joined.indexOf('/'), 0));
  }

  /** A copy with edges, which have commas between. */
  public RowOptions withEdges(String text) {
    List<Long> parsed = new ArrayList<>();
    for (String edge : text.split(",", -1)) {
      parsed.add(Long.valueOf(edge));
    }
    return new RowOptions(
        unit, percentiles, sampleEvery, by, labels, hasOutcome, List.copyOf(parsed));
  }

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
