package dev.xstats.weaver;

import java.util.List;

/** What the weaver needs to know of other classes, which it names as class files do. */
public interface Neighbours {
  /** The entry points in a generated class's entry class; none for any other class. */
  List<EntryPoint> entryPointsOf(String type);

  /** Whether a call leads to a declaration with {@code CallerLine}. */
  boolean blamesCaller(String owner, String name, String descriptor);
}
