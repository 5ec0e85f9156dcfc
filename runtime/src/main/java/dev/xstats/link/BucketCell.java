package dev.xstats.link;

import dev.xstats.stats.BucketState;

/** Level 2: one thread's storage for one row with percentiles. For generated code only. */
@SuppressWarnings("exports") // The superclass holds the protocol, which is free to change.
public final class BucketCell extends BucketState {
  /** Makes an empty row. */
  public BucketCell() {}
}
