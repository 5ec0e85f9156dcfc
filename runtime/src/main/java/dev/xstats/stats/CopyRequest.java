package dev.xstats.stats;

import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * A reader's request for a copy of some rows of a cell. Reader and writer both try to make one, and
 * the first to finish wins, so neither waits for the other.
 */
final class CopyRequest {
  private final AtomicReference<@Nullable ResetPoint> winner = new AtomicReference<>();

  /** Whether the copy ends a period, so that the writer must start its extremes afresh. */
  final boolean resets;

  final Selection rows;

  /**
   * Where the writer puts its copy; dropped once the reader is done, as it may stay away for ever.
   */
  volatile @Nullable Tallies blank;

  CopyRequest(Tallies blank, boolean resets) {
    this.blank = blank;
    this.rows = blank.rows;
    this.resets = resets;
  }

  /** Offers a finished copy, and returns whether it was the first. */
  boolean offer(Tallies copy) {
    return winner.compareAndSet(null, copy.marks);
  }

  /** The counts and sums of the copy that won, or null while there is none. */
  @Nullable ResetPoint marks() {
    return winner.get();
  }
}
