package dev.xstats.cli.model;

import java.util.List;
import java.util.Map;

/** The names that static profiles keep apart from their figures, in the ftab and ctab files. */
public record StaticTables(
    String dependencyFile, List<Entry> functions, Map<Integer, String> eventNames) {
  /** A function, and the number by which the dependency file knows it. */
  public record Entry(int tag, String name) {}
}
