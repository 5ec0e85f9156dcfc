package dev.xstats;

/** A source position as users see it. */
record SourceLineView(String file, int line) implements SourceLine {
  @Override
  public String toString() {
    return file + ":" + line;
  }
}
