package dev.xstats.weaver;

import java.util.regex.Pattern;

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
  static final String PROFILE = "dev/xstats/Profile";
  static final String PROFILING = "dev/xstats/link/Profiling";
  static final String WEAVING = "dev/xstats/link/Weaving";

  /** Matches the classes of the runtime, which a program's jar may bundle, and not the samples. */
  static final Pattern RUNTIME_CLASS = Pattern.compile("dev/xstats/(?!samples/).*");

  static final String RUNTIME_MODULE = "dev.xstats";

  /** Ends the name of the class, nested in a generated one, of a table's instances. */
  static final String INSTANCE_SUFFIX = "$Instance";

  private Linkage() {}

  static String linkClassOf(String table) {
    return table + "$" + LINK_CLASS;
  }
}
