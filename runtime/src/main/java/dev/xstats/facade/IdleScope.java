package dev.xstats.facade;

import dev.xstats.Timeline;

/** Ends the idle time of whichever thread closes it. */
public final class IdleScope implements Timeline.Idle {
  /** The only one. */
  public static final IdleScope INSTANCE = new IdleScope();

  private IdleScope() {}

  /** Initialises this class beside the timeline's, and not in a probe with no stack left. */
  public static void prepare() {}

  @Override
  public void close() {
    Timeline.endIdle();
  }
}
