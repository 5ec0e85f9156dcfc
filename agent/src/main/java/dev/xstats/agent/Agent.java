package dev.xstats.agent;

import dev.xstats.config.AgentProtocol;
import dev.xstats.config.Settings;
import dev.xstats.host.Warnings;
import java.lang.instrument.Instrumentation;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The entry points of the agent. Nothing that goes wrong in them reaches the program. */
public final class Agent {
  /** From the first time that the agent was loaded; a JVM makes another at each attach. */
  private static @Nullable LoadedClasses classes;

  private Agent() {}

  /** Called for {@code -javaagent}; {@code xstats record} gives its folder as the argument. */
  public static void premain(@Nullable String folder, Instrumentation jvm) {
    try {
      LoadedClasses loaded = classesOf(jvm);
      announce();
      jvm.addTransformer(new RuntimeSupplier(loaded));
      Map<String, String> patterns = Settings.patternsOfProcess(Warnings::warn);
      if (!patterns.isEmpty()) {
        weaveForGood(patterns, loaded);
      }
      if (folder != null && !folder.isEmpty()) {
        RecordSession.open(Path.of(folder), loaded).ifPresent(RecordSession::beginAndWatch);
      }
    } catch (Throwable failure) {
      Warnings.warn("the agent failed with " + failure + "; the program runs without it");
    }
  }

  /** Called when {@code xstats record} attaches. If this fails, the command finds its lock free. */
  public static void agentmain(String folder, Instrumentation jvm) {
    try {
      RecordSession.open(Path.of(folder), classesOf(jvm)).ifPresent(RecordSession::beginLater);
    } catch (Throwable failure) {
      // The JVM would print it on the program's stderr.
    }
  }

  /** Called by each copy of the runtime as it starts, with one of its classes. */
  public static void runtimeStarted(Class<?> launcher) {
    RuntimeCopy.containing(launcher).ifPresent(RecordSession::includeInAll);
  }

  /** Has every copy of the runtime that starts from now on call {@link #runtimeStarted}. */
  static void announce() {
    System.setProperty(AgentProtocol.PROPERTY, Agent.class.getName());
  }

  private static synchronized LoadedClasses classesOf(Instrumentation jvm) {
    if (classes == null) {
      classes = new LoadedClasses(jvm);
    }
    return classes;
  }

  private static void weaveForGood(Map<String, String> patterns, LoadedClasses loaded) {
    RegionTransformer weaving;
    try {
      weaving =
          new RegionTransformer(
              patterns.get("PROFILEMETHODS"),
              patterns.get("PROFILEARGUMENTS"),
              loaded,
              Warnings::warn);
    } catch (IllegalArgumentException bad) {
      Warnings.warn(
          "XSTATS_"
              + String.join(" with XSTATS_", patterns.keySet())
              + " is ignored: "
              + bad.getMessage());
      return;
    }
    weaving.start();
    loaded.atExit(
        () -> {
          weaving.mismatches().forEach(Warnings::warn);
          warnOfRelocated(loaded);
        });
  }

  private static void warnOfRelocated(LoadedClasses loaded) {
    Set<String> others = new TreeSet<>();
    loaded.runtimesInUse().forEach(copy -> others.add(copy.packageName()));
    others.removeAll(Set.of(RuntimeCopy.USUAL_PACKAGE, RuntimeCopy.OWN.packageName()));
    for (String other : others) {
      Warnings.warn(
          "the program's XStats runtime is relocated to "
              + other
              + ", so its rows and regions are in other files than the agent's methods");
    }
  }
}
