package dev.xstats.thread;

import dev.xstats.host.Warnings;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** One thread's source line, and how often it is frozen. Only that thread uses it. */
public final class Position {
  private static final AtomicBoolean WARNED_OF_UNFREEZE = new AtomicBoolean();

  private @Nullable String file;
  private int line;
  private int freezes;

  Position() {}

  /** The file, or null if no position is set. */
  public @Nullable String file() {
    return file;
  }

  /** The line. */
  public int line() {
    return line;
  }

  /** How many freezes are open. */
  public int freezes() {
    return freezes;
  }

  /** Sets the position, or clears it with a null file, unless it is frozen. */
  public void set(@Nullable String file, int line) {
    if (freezes == 0) {
      this.file = file;
      this.line = line;
    }
  }

  /** Opens a freeze. */
  public void freeze() {
    freezes++;
  }

  /** Closes a freeze. */
  public void unfreeze() {
    if (freezes > 0) {
      freezes--;
    } else if (WARNED_OF_UNFREEZE.compareAndSet(false, true)) {
      Warnings.warn("SourceLine.unfreeze() was called more often than freeze(); it is ignored");
    }
  }

  /** Closes every freeze past the first {@code kept}. */
  public void unfreezeTo(int kept) {
    freezes = Math.min(freezes, kept);
  }
}
