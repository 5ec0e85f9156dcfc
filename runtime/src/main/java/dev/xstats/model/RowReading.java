package dev.xstats.model;

import org.jspecify.annotations.Nullable;

/**
 * A row at one moment.
 *
 * @param period the figures since the last reset
 * @param sinceStart the amount that no reset touches
 */
public record RowReading(RowSpec spec, Reading period, Amount sinceStart, Switches switches) {
  /** A row of a table that had not been loaded. */
  public static RowReading unloaded(RowSpec spec) {
    return new RowReading(
        spec, Reading.withoutExtremes(spec.kind(), Amount.ZERO), Amount.ZERO, Switches.NONE);
  }

  /**
   * What was recorded since {@code earlier}, whatever resets lie between.
   *
   * @param earlier null if the table was not yet loaded
   */
  RowReading minus(@Nullable RowReading earlier) {
    Amount between = earlier == null ? sinceStart : sinceStart.minus(earlier.sinceStart);
    return new RowReading(
        spec,
        Reading.withoutExtremes(spec.kind(), between),
        sinceStart,
        switches.since(earlier == null ? switches.atLoad() : earlier.switches.now()));
  }

  /** Whether the row has ever been counted. */
  public boolean hasEverBeenOn() {
    return spec.compiledIn() && switches.now() > 0;
  }

  /** For how much of the period the row was counted. */
  public Coverage coverage() {
    if (!spec.compiledIn()) {
      return Coverage.COMPILED_OUT;
    }
    if (spec.unwoven()) {
      return Coverage.NOT_WOVEN;
    }
    Coverage coverage = switches.coverage();
    // A probe that passed its gate just before the switch may land in the next period.
    return coverage == Coverage.MASKED_OFF && period.count() > 0 ? Coverage.PARTIAL : coverage;
  }
}
