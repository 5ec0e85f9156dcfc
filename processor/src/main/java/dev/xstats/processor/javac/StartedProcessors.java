package dev.xstats.processor.javac;

import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import javax.lang.model.util.Elements;

/** Knows the compilations in which an XStats processor has started. */
final class StartedProcessors {
  private static final Map<Elements, Boolean> REACHES_JAVAC =
      Collections.synchronizedMap(new WeakHashMap<>());

  private StartedProcessors() {}

  /** Notes that a processor has started, and says whether it is the first. */
  static boolean announce(Elements compilation) {
    System.clearProperty(waitingKey(compilation));
    return REACHES_JAVAC.putIfAbsent(compilation, false) == null;
  }

  static void announceWeaving(Elements compilation) {
    REACHES_JAVAC.put(compilation, true);
  }

  /** Whether the first processor could start weaving. */
  static boolean reachesJavac(Elements compilation) {
    return REACHES_JAVAC.getOrDefault(compilation, false);
  }

  /**
   * Starts waiting for a processor. The state is in a system property, since Gradle gives the
   * plugin a class loader of its own.
   */
  static void await(Elements compilation) {
    System.setProperty(waitingKey(compilation), "");
  }

  /** Stops waiting for a processor, and says whether one has started. */
  static boolean hasArrived(Elements compilation) {
    return System.clearProperty(waitingKey(compilation)) == null;
  }

  private static String waitingKey(Elements compilation) {
    return "dev.xstats.processor.awaited." + System.identityHashCode(compilation);
  }
}
