package dev.xstats.model;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A row at one moment.
 *
 * @param period the figures since the last reset
 * @param sinceStart the figures that no reset touches; they have no extremes
 * @param labels the parts that a labelled row is the total of: one for each constant, in order, and
 *     then {@link RowOptions#OTHER_LABEL} if it has ever been used
 * @param stale whether a gauge's callback failed to answer, so that an earlier answer stands in
 */
public record RowReading(
    RowSpec spec,
    Reading period,
    Reading sinceStart,
    Switches switches,
    List<LabelReading> labels,
    boolean stale) {
  /** A row with no labels and no callback. */
  public RowReading(RowSpec spec, Reading period, Reading sinceStart, Switches switches) {
    this(spec, period, sinceStart, switches, List.of(), false);
  }

  /** A row in which nothing has ever been recorded. */
  public static RowReading empty(RowSpec spec, Switches switches) {
    Reading none = Reading.withoutExtremes(spec.kind(), Amount.ZERO);
    List<LabelReading> labels =
        spec.options().labels().stream().map(label -> new LabelReading(label, none, none)).toList();
    return new RowReading(spec, none, none, switches, labels, false);
  }

  /** A row of a table that had not been loaded. */
  public static RowReading unloaded(RowSpec spec) {
    return empty(spec, Switches.NONE);
  }

  /**
   * What was recorded since {@code earlier}, whatever resets lie between.
   *
   * @param earlier null if the table was not yet loaded
   */
  RowReading minus(@Nullable RowReading earlier) {
    List<LabelReading> before = earlier == null ? List.of() : earlier.labels;
    List<LabelReading> between = new ArrayList<>(labels.size());
    for (int i = 0; i < labels.size(); i++) {
      Reading now = labels.get(i).sinceStart();
      Reading added = i < before.size() ? now.minus(before.get(i).sinceStart()) : now;
      between.add(new LabelReading(labels.get(i).label(), added, now));
    }
    return new RowReading(
        spec,
        earlier == null ? sinceStart : sinceStart.minus(earlier.sinceStart),
        sinceStart,
        switches.since(earlier == null ? switches.atLoad() : earlier.switches.now()),
        List.copyOf(between),
        stale);
  }

  /** Whether the row's category has ever been on. */
  public boolean hasEverBeenOn() {
    return spec.compiledIn() && switches.now() > 0;
  }

  /** For how much of the period the row was counted. A gauge is, whatever the mask says. */
  public Coverage coverage() {
    if (!spec.compiledIn()) {
      return Coverage.COMPILED_OUT;
    }
    if (spec.unwoven()) {
      return Coverage.NOT_WOVEN;
    }
    if (spec.kind() == StatKind.GAUGE) {
      return stale ? Coverage.PARTIAL : Coverage.FULL;
    }
    Coverage coverage = switches.coverage();
    // A probe that passed its gate just before the switch may land in the next period.
    return coverage == Coverage.MASKED_OFF && period.count() > 0 ? Coverage.PARTIAL : coverage;
  }
}
