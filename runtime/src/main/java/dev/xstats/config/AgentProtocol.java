package dev.xstats.config;

/**
 * How the agents of {@code xstats live} and {@code xstats record} find a runtime and their command.
 * It has only constants, which javac copies, since the first of those agents ships as one class.
 */
public final class AgentProtocol {
  /**
   * The system property by which the agent makes itself known to every copy of the runtime. Like a
   * setting, it makes the first probe start the runtime. Its value is a class on the class path,
   * whose {@code runtimeStarted(Class)} is then given {@code Launcher}.
   */
  public static final String PROPERTY = "xstats-agent";

  /**
   * Any use of a runtime, of any release, loads a class whose name ends like this. What stands
   * before is the runtime's package, which may be relocated.
   */
  public static final String RUNTIME_SIGN =
      "\\.(link\\.(Table|Profiling|Weaving)|lifecycle\\.(Startup|Launcher))$";

  /**
   * The byte of a shared file that the command locks while it is there. The system lifts a lock
   * however its process ends, so an agent lets go of everything even after {@code kill -9}. It is
   * far past the text, since on Windows a lock also keeps readers out.
   */
  public static final long COMMAND_LOCK = 1L << 40;

  /** The byte that the command locks while it wants a recording to go on. */
  public static final long GO_ON_LOCK = COMMAND_LOCK + 1;

  /** The byte that the agent locks until it has completed its files and let go of everything. */
  public static final long AGENT_LOCK = COMMAND_LOCK + 2;

  private AgentProtocol() {}
}
