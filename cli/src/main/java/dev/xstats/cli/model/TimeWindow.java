package dev.xstats.cli.model;

import org.jspecify.annotations.Nullable;

/**
 * The part of a run that {@code --since} and {@code --until} pick. A period belongs to it if the
 * period's end does.
 *
 * @param since null, as is {@code until}, for no bound
 */
public record TimeWindow(@Nullable Bound since, @Nullable Bound until) {
  public static final TimeWindow ALL = new TimeWindow(null, null);

  /** A moment: milliseconds of the wall clock, or before the end of the record. */
  public record Bound(long millis, boolean isBeforeEnd) {
    long at(long endMillis) {
      return isBeforeEnd ? endMillis - millis : millis;
    }
  }

  public boolean needsEnd() {
    return (since != null && since.isBeforeEnd) || (until != null && until.isBeforeEnd);
  }

  public boolean holds(long millis, long endMillis) {
    return (since == null || millis > since.at(endMillis))
        && (until == null || millis <= until.at(endMillis));
  }
}
