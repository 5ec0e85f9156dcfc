package dev.xstats.agent;

import dev.xstats.XStats;
import dev.xstats.config.AgentProtocol;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A copy of the runtime in this JVM, of any release. The agent's own is relocated, so that it can
 * hide none of the program's.
 *
 * @param api its class {@code XStats}
 */
record RuntimeCopy(Class<?> api) {
  static final RuntimeCopy OWN = new RuntimeCopy(XStats.class);

  /** The package of a runtime that is not relocated. As a literal it would itself be relocated. */
  static final String USUAL_PACKAGE = Agent.class.getPackageName().replace(".agent", "");

  private static final Pattern SIGN = Pattern.compile(AgentProtocol.RUNTIME_SIGN);

  /** The copy that a class loader finds under a package's name. */
  static Optional<RuntimeCopy> seenBy(@Nullable ClassLoader loader, String packageName) {
    try {
      return Optional.of(new RuntimeCopy(Class.forName(packageName + ".XStats", false, loader)));
    } catch (ClassNotFoundException | LinkageError | RuntimeException none) {
      return Optional.empty();
    }
  }

  /** The copy whose use a class shows, if it is such a class. */
  static Optional<RuntimeCopy> containing(Class<?> type) {
    Matcher sign = SIGN.matcher(type.getName());
    return sign.find() ? seenBy(type.getClassLoader(), sign.replaceFirst("")) : Optional.empty();
  }

  String packageName() {
    return api.getPackageName();
  }

  boolean isSeenBy(ClassLoader loader) {
    return seenBy(loader, packageName()).equals(Optional.of(this));
  }

  /** Whether it can start a recording, and has all that the agent's regions call. */
  boolean isNewEnough() {
    try {
      return api.getMethod("startRecording", Map.class) != null && link("Guard") != null;
    } catch (ReflectiveOperationException | LinkageError tooOld) {
      return false;
    }
  }

  Class<?> link(String simpleName) throws ClassNotFoundException {
    return Class.forName(packageName() + ".link." + simpleName, false, api.getClassLoader());
  }

  AutoCloseable startRecording(Map<String, String> settings) throws ReflectiveOperationException {
    return (AutoCloseable) api.getMethod("startRecording", Map.class).invoke(null, settings);
  }

  String whatIsMissing() {
    return "the program's XStats runtime, "
        + packageName()
        + ", is too old for the agent, so its own rows, regions and messages are not in this"
        + " recording";
  }
}
