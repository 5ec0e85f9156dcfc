package dev.xstats.weaver;

import java.util.List;

/** Tells the weaver about classes other than the one it weaves. Names are as in class files. */
public interface ClassLookup {
  /**
   * The methods with {@code Probe} in a generated class's nested {@code XStatsLink}; none for any
   * other class.
   */
  List<EntryPoint> entryPointsOf(String type);

  /** Whether a call leads to a declaration with {@code CallerLine}. */
  boolean blamesCaller(String owner, String name, String descriptor);
}
