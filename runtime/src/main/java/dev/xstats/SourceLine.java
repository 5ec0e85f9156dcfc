package dev.xstats;

import dev.xstats.host.Position;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A position in source code, and the methods that set the current thread's. Trace events carry that
 * position while {@code N} is in the trace mask.
 *
 * <p>A library blames its work on its caller by freezing the position: until the matching unfreeze,
 * {@link #set}, {@link #clear} and {@link #at} leave it alone, so the outermost layer wins.
 * Positions are kept whatever the masks say. Only XStats implements this interface.
 */
public interface SourceLine {
  /** The file's name. */
  String file();

  /** The line in it. */
  int line();

  /** Sets this thread's position, unless it is frozen. A null file keeps the old file. */
  @SuppressWarnings("exports") // Users need not have JSpecify.
  static void set(@Nullable String file, int line) {
    Position position = Positions.own();
    if (position != null) {
      position.set(file != null ? file : position.file(), line);
    }
  }

  /** Leaves this thread with no position, unless it is frozen. */
  static void clear() {
    Position position = Positions.own();
    if (position != null) {
      position.set(null, 0);
    }
  }

  /** Freezes this thread's position. Freezes nest. */
  static void freeze() {
    Position position = Positions.own();
    if (position != null) {
      position.freeze();
    }
  }

  /** Undoes one freeze; the position stays until it is next set. One too many gives one warning. */
  static void unfreeze() {
    Positions.unfreeze();
  }

  /** This thread's position, if it has one. */
  static Optional<SourceLine> current() {
    Position position = Positions.own();
    String file = position == null ? null : position.file();
    return position == null || file == null
        ? Optional.empty()
        : Optional.of(new SourceLineView(file, position.line()));
  }

  /** Does {@link #set} and {@link #freeze}, until the scope is closed. */
  static Scope at(String file, int line) {
    return SourceLineScope.open(file, line);
  }

  /** A frozen position. */
  interface Scope extends AutoCloseable {
    /** Restores what was there before. A second call, or one on another thread, does nothing. */
    @Override
    void close();
  }
}
