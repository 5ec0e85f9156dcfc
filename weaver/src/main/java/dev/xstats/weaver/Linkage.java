package dev.xstats.weaver;

/** The names by which the weaver, generated classes and the runtime know each other. */
public final class Linkage {
  /** The class, nested in a generated one, that has the twin of each probe. */
  public static final String LINK_CLASS = "XStatsLink";

  /** The method of a link class that tests a letter of the table's trace mask. */
  public static final String TRACE_GUARD = "traces";

  /** Starts the name of everything that XStats adds to a class. */
  static final String PREFIX = "xstats$";

  /** The field of a generated class that counts the timers that had no stack left to stop. */
  public static final String UNSTOPPED_FIELD = PREFIX + "unstopped";

  /** The empty method by which the runtime sees that a class records its rows. */
  static final String WOVEN_MARK = PREFIX + "woven";

  static final String TRACE = "dev/xstats/Trace";
  static final String WEAVING = "dev/xstats/link/Weaving";

  /** Ends the name of the class, nested in a generated one, of a table's instances. */
  static final String INSTANCE_SUFFIX = "$Instance";

  private Linkage() {}

  static String linkClassOf(String table) {
    return table + "$" + LINK_CLASS;
  }
}
