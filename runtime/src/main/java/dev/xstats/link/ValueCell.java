package dev.xstats.link;

import dev.xstats.stats.ValueState;

/** One thread's storage for one value or time row. For generated code only. */
@SuppressWarnings("exports") // The superclass holds the protocol, which is free to change.
public final class ValueCell extends ValueState {
  /** Makes an empty row. */
  public ValueCell() {}
}
