package dev.xstats.facade;

import dev.xstats.SourceLine;
import dev.xstats.host.Position;
import dev.xstats.host.Positions;
import org.jspecify.annotations.Nullable;

/** A frozen position, and what was there before it. */
public final class SourceLineScope implements SourceLine.Scope {
  private final Position position = Positions.own();
  private final Thread thread = Thread.currentThread();
  private final @Nullable String fileBefore = position.file();
  private final int lineBefore = position.line();
  private final int freezesBefore = position.freezes();
  private final boolean wasFrozen = position.isFrozen();
  private boolean closed;

  /** Sets and freezes the current thread's position. */
  public SourceLineScope(@Nullable String file, int line) {
    position.set(file != null ? file : fileBefore, line);
    position.freeze();
  }

  @Override
  public void close() {
    if (!closed && Thread.currentThread() == thread) {
      closed = true;
      position.unfreezeTo(freezesBefore);
      // A scope that was opened while frozen changed no position, and has none to put back.
      if (!wasFrozen) {
        position.set(fileBefore, lineBefore);
      }
    }
  }
}
