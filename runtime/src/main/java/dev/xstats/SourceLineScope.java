package dev.xstats;

import dev.xstats.host.Failures;
import dev.xstats.host.Position;
import org.jspecify.annotations.Nullable;

/** A frozen position, and what was there before it. */
final class SourceLineScope implements SourceLine.Scope {
  /** Stands in on a full heap. Made at the first call, so that this class has no initialiser. */
  private static @Nullable SourceLineScope closed;

  /** Null once it is closed, or if nothing could be frozen. */
  private @Nullable Position position;

  private @Nullable String fileBefore;
  private int lineBefore;
  private int freezesBefore;
  private boolean wasFrozen;

  private SourceLineScope() {}

  /** Sets and freezes the current thread's position. */
  static SourceLine.Scope open(@Nullable String file, int line) {
    SourceLineScope scope;
    try {
      if (closed == null) {
        closed = new SourceLineScope();
      }
      scope = new SourceLineScope();
    } catch (OutOfMemoryError full) {
      Failures.lost(full);
      if (closed == null) {
        throw full;
      }
      return closed;
    }
    Position own = Positions.own();
    if (own != null) {
      scope.position = own;
      scope.fileBefore = own.file();
      scope.lineBefore = own.line();
      scope.freezesBefore = own.freezes();
      scope.wasFrozen = own.isFrozen();
      own.set(file != null ? file : own.file(), line);
      own.freeze();
    }
    return scope;
  }

  @Override
  public void close() {
    Position frozen = position;
    if (frozen != null && frozen == Positions.own()) {
      position = null;
      frozen.unfreezeTo(freezesBefore);
      // A scope that was opened while frozen changed no position, and has none to put back.
      if (!wasFrozen) {
        frozen.set(fileBefore, lineBefore);
      }
    }
  }
}
