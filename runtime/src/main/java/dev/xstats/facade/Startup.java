package dev.xstats.facade;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Holds back the engine while nothing asks for it, so that a program with no settings loads next to
 * nothing. This class and those it is called from avoid lambdas, whose first use costs more than
 * all the rest.
 */
public final class Startup {
  private static final boolean ENVIRONMENT_HAS_SETTING = anyIsOurs(System.getenv().keySet());

  /** Tables loaded before the engine; null once it has taken them. */
  private static @Nullable List<WeakReference<DeclaredTable>> waiting = new ArrayList<>();

  private Startup() {}

  /** Keeps a table for later, if the engine has not started and no setting calls for it. */
  static synchronized boolean defer(DeclaredTable table) {
    if (waiting == null || anySetting()) {
      return false;
    }
    for (Iterator<WeakReference<DeclaredTable>> i = waiting.iterator(); i.hasNext(); ) {
      if (i.next().refersTo(null)) {
        i.remove();
      }
    }
    waiting.add(new WeakReference<>(table));
    return true;
  }

  /** Starts the engine if a setting calls for it. */
  public static void launchIfSet() {
    if (anySetting()) {
      Launcher.launchFor(null);
    }
  }

  /** The properties are searched each time, since the program may set one between two tables. */
  private static boolean anySetting() {
    return ENVIRONMENT_HAS_SETTING || anyIsOurs(System.getProperties().keySet());
  }

  private static boolean anyIsOurs(Set<?> names) {
    for (Object name : names) {
      if (name instanceof String text && isOurs(text)) {
        return true;
      }
    }
    return false;
  }

  /** A false alarm only starts the engine, which looks more closely. */
  private static boolean isOurs(String name) {
    return name.length() > 6
        && (name.charAt(0) | 0x20) == 'x'
        && name.regionMatches(true, 1, "stats", 0, 5);
  }

  /** Hands over the tables that are waiting; none waits from now on. */
  static synchronized List<WeakReference<DeclaredTable>> end() {
    List<WeakReference<DeclaredTable>> tables = waiting == null ? List.of() : waiting;
    waiting = null;
    return tables;
  }
}
