package dev.xstats.facade;

import dev.xstats.SourceLine;

/** A source position as users see it. */
public record SourceLineView(String file, int line) implements SourceLine {
  @Override
  public String toString() {
    return file + ":" + line;
  }
}
