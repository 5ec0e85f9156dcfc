package dev.xstats.agent;

/**
 * The temporary folder through which {@code xstats record} and the agent talk. A JVM keeps the
 * first agent that it loads, so a later command may meet this one: nothing here changes its
 * meaning.
 *
 * <p>Each side locks bytes of {@link #REQUEST}. The system lifts a lock however its process ends,
 * so the agent lets go of everything even after {@code kill -9} of the command.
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

  /** Locked by the command until it has taken the files. It is far past the text, for Windows. */
  public static final long COMMAND_LOCK = 1L << 40;

  /** Locked by the command while it wants the recording to go on. */
  public static final long GO_ON_LOCK = COMMAND_LOCK + 1;

  /** Locked by the agent until the files are complete and the classes restored. */
  public static final long AGENT_LOCK = COMMAND_LOCK + 2;

  /** The timeline and the trace each end once they have this many megabytes. */
  public static final int MOST_MEGABYTES = 64;

  private RecordFolder() {}
}
