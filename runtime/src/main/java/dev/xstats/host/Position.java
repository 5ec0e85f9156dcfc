package dev.xstats.host;

import org.jspecify.annotations.Nullable;

/** One thread's source line, and what freezes it. Only that thread uses it. */
public final class Position {
  /**
   * Holds 1 while a woven call is blamed on its caller, whose line then hides the one that was set.
   * The caller stores the 0 itself: that needs no stack, so an overflow cannot leave it frozen.
   */
  private final int[] blaming = new int[1];

  private @Nullable String callerFile;
  private int callerLine;
  private @Nullable String file;
  private int line;
  private int freezes;

  Position() {}

  /** The file, or null if no position is set. */
  public @Nullable String file() {
    return blaming[0] != 0 ? callerFile : file;
  }

  /** The line. */
  public int line() {
    return blaming[0] != 0 ? callerLine : line;
  }

  /** How many freezes are open. */
  public int freezes() {
    return freezes;
  }

  /** Whether a freeze is open, or a caller is being blamed. */
  public boolean isFrozen() {
    return (freezes | blaming[0]) != 0;
  }

  /** Sets the position, or clears it with a null file, unless it is frozen. */
  public void set(@Nullable String file, int line) {
    if (!isFrozen()) {
      this.file = file;
      this.line = line;
    }
  }

  /** Freezes at a caller's line until the result's element is cleared; null if already frozen. */
  @SuppressWarnings("ReferenceEquality") // Only to skip the collector's barrier.
  public int @Nullable [] blame(String file, int line) {
    if (isFrozen()) {
      return null;
    }
    if (callerFile != file) {
      callerFile = file;
    }
    callerLine = line;
    blaming[0] = 1;
    return blaming;
  }

  /** Opens a freeze. */
  public void freeze() {
    freezes++;
  }

  /** Closes every freeze past the first {@code kept}. */
  public void unfreezeTo(int kept) {
    freezes = Math.min(freezes, kept);
  }
}
