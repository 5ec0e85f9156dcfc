package dev.xstats.weaver;

import java.util.List;

/** What the weaver needs to know of other classes, which it names as class files do. */
public interface Neighbours {
  /** The twins in a generated class's link class; none for any other class. */
  List<Twin> twinsOf(String type);

  /** Whether a call leads to a declaration with {@code CallerLine}. */
  boolean blamesCaller(String owner, String name, String descriptor);
}
