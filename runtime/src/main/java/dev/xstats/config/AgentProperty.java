package dev.xstats.config;

/** The system property by which the agent makes itself known to every copy of the runtime. */
public final class AgentProperty {
  /**
   * Its name, which like that of a setting makes the first probe start the runtime. Its value is a
   * class on the class path, whose {@code runtimeStarted(Class)} is then given {@code Launcher}.
   */
  public static final String NAME = "xstats-agent";

  private AgentProperty() {}
}
