package dev.xstats.cli.model;

/** A line of the traced program. */
public record Position(String file, long line) implements Comparable<Position> {
  /** Stands in for a missing position. */
  public static final Position UNKNOWN = new Position("UNKNOWN", 0);

  /** Stands in for a missing position before the first identity line. */
  public static final Position STARTUP = new Position("_STARTUP", 0);

  /** Whether the event came from a library rather than from the user's code. */
  public boolean isInternal() {
    return line == 0 && !equals(UNKNOWN);
  }

  @Override
  public int compareTo(Position other) {
    int byFile = file.compareTo(other.file);
    return byFile != 0 ? byFile : Long.compare(line, other.line);
  }
}
