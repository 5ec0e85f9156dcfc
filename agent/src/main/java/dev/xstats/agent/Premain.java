package dev.xstats.agent;

import java.lang.instrument.Instrumentation;

/** The one class that is compiled for Java 8, since a JVM that cannot load its agent aborts. */
public final class Premain {
  private Premain() {}

  /** Starts the agent, or warns that this JVM is too old for it. */
  public static void premain(String argument, Instrumentation jvm) {
    try {
      Class.forName("dev.xstats.agent.Agent")
          .getMethod("premain", String.class, Instrumentation.class)
          .invoke(null, argument, jvm);
    } catch (UnsupportedClassVersionError tooOld) {
      System.err.println("XStats warning: the agent needs Java 17; the program runs without it");
    } catch (ReflectiveOperationException | LinkageError failure) {
      System.err.println("XStats warning: the agent failed with " + failure);
    }
  }
}
