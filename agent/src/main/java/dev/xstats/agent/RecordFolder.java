package dev.xstats.agent;

import dev.xstats.config.AgentProtocol;

/**
 * The temporary folder through which {@code xstats record} and the agent talk. A JVM keeps the
 * first agent that it loads, so a later command may meet this one: nothing here changes its
 * meaning.
 *
 * <p>Each side locks bytes of {@link #REQUEST}, as {@link AgentProtocol} says.
 */
public final class RecordFolder {
  /**
   * Lines of {@code name=value}: {@link #METHODS}, {@link #ARGUMENTS}, {@link #TRACE}, and
   * settings.
   */
  public static final String REQUEST = "request";

  /** The patterns, with commas between. */
  public static final String METHODS = "methods";

  /** The patterns of the methods whose arguments are recorded, with commas between. */
  public static final String ARGUMENTS = "arguments";

  /** Asks for a text trace too. */
  public static final String TRACE = "trace";

  /**
   * What the agent has done, once it has begun: a line with the number of woven classes, one with
   * the number of runtimes that are recording, and one for each warning.
   */
  public static final String STATUS = "agent/status";

  /** The folders {@code 0}, {@code 1} and so on take the files of one copy of the runtime each. */
  public static final int MOST_RUNTIMES = 8;

  /** The timeline and the trace each end once they have this many megabytes. */
  public static final int MOST_MEGABYTES = 64;

  private RecordFolder() {}
}
