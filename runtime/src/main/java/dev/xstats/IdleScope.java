package dev.xstats;

import org.jspecify.annotations.Nullable;

/** Ends the idle time of whichever thread closes it. */
final class IdleScope implements Timeline.Idle {
  /** Null if there was no room to make it, since an initialiser that throws breaks its class. */
  private static final @Nullable IdleScope SHARED;

  static {
    IdleScope made;
    try {
      made = new IdleScope();
    } catch (VirtualMachineError noRoom) {
      made = null;
    }
    SHARED = made;
  }

  private IdleScope() {}

  static Timeline.Idle get() {
    return SHARED != null ? SHARED : new IdleScope();
  }

  @Override
  public void close() {
    Timeline.endIdle();
  }
}
