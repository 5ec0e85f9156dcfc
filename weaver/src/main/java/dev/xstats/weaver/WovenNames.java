package dev.xstats.weaver;

import java.util.regex.Pattern;

/** The names by which the weaver, generated classes and the runtime know each other. */
public final class WovenNames {
  /** The entry class: nested in a generated class, it has the methods that woven code calls. */
  public static final String ENTRY_CLASS = "XStatsLink";

  /** The method of an entry class that tests a letter of the table's trace mask. */
  public static final String TRACE_GUARD = "traces";

  /** The method of an entry class, and of the runtime, that starts a message. Level 2 has none. */
  public static final String BEGIN_MESSAGE = "beginMessage";

  /** The method of an entry class that says whether its table can be used. Level 2 has none. */
  public static final String READY_TEST = "isReady";

  /** Set by the first class that finds no runtime. Without one, classes share nothing else. */
  public static final String NO_RUNTIME_PROPERTY = "dev.xstats.unlinked";

  /** What the first class that finds no runtime prints. */
  public static final String NO_RUNTIME_WARNING =
      "XStats warning: nothing is recorded, since xstats-runtime is not on the class path or"
          + " module path";

  /** Starts the name of everything that XStats adds to a class. */
  static final String PREFIX = "xstats$";

  /** The field of a generated class that counts the timers that had no stack left to stop. */
  public static final String UNSTOPPED_FIELD = PREFIX + "unstopped";

  /** The empty method by which the runtime sees that a class records its rows. */
  static final String WOVEN_MARK = PREFIX + "woven";

  static final String TRACE = "dev/xstats/Trace";
  static final String PROFILE = "dev/xstats/Profile";
  static final String GUARD = "dev/xstats/link/Guard";
  static final String PROFILING = "dev/xstats/link/Profiling";
  static final String WEAVING = "dev/xstats/link/Weaving";

  /** Matches the classes of the runtime, which a program's jar may bundle, and not the samples. */
  static final Pattern RUNTIME_CLASS = Pattern.compile("dev/xstats/(?!samples/).*");

  static final String RUNTIME_MODULE = "dev.xstats";

  /** Ends the name of the class, nested in a generated one, of a table's instances. */
  static final String INSTANCE_SUFFIX = "$Instance";

  private WovenNames() {}

  /** Whether a class is one that the weaver has added beside another. */
  static boolean isCompanion(String type) {
    return type.contains(RegionHolder.SUFFIX) || type.contains(OptionalCalls.SUFFIX);
  }

  static String entryClassOf(String table) {
    return table + "$" + ENTRY_CLASS;
  }
}
