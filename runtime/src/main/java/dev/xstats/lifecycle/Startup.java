package dev.xstats.lifecycle;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.xstats.host.FailureWarning;
import dev.xstats.host.Failures;
import dev.xstats.host.GlobalGates;
import dev.xstats.host.Headroom;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Holds back the engine while nothing asks for it, so that a program with no settings loads next to
 * nothing. This class and those it is called from avoid lambdas, whose first use costs more than
 * all the rest.
 *
 * <p>A first probe may come with no stack or heap to spare. So neither this class nor the API's has
 * an initialiser, and a probe asks an {@code isReady} method before it touches a class that has.
 * The answer of the first try is a constant, which the JIT folds away; if it was no, every later
 * probe reads a flag, and tries again until one succeeds.
 */
public final class Startup {
  // Each is loaded just before it is initialised, which takes more stack than its initialiser needs
  // in order to catch an overflow. There are several, since the program may set a property between
  // its first uses of two features.

  private static final class FirstTrace {
    static final boolean READY = prepare();
  }

  private static final class FirstTimeline {
    static final boolean READY = prepare();
  }

  private static final class FirstRegion {
    static final boolean READY = prepare();
  }

  private static final class FirstValue {
    static final boolean READY = prepare();
  }

  /** Whether the latest {@link #prepare} succeeded. */
  private static volatile boolean isPrepared;

  private static volatile boolean environmentHasNoSetting;

  /** What joins the tables that were loaded before the engine; null if there are none. */
  @GuardedBy("Startup.class")
  private static @Nullable List<WeakReference<Consumer<Engine>>> waiting;

  @GuardedBy("Startup.class")
  private static boolean isOver;

  @GuardedBy("Startup.class")
  private static boolean warned;

  private Startup() {}

  /** Whether a probe of the trace may go on. If not, its event has been counted as lost. */
  public static boolean isReadyToTrace() {
    return FirstTrace.READY || retry();
  }

  /** Whether a probe of the timeline may go on. If not, its event has been counted as lost. */
  public static boolean isReadyForTimeline() {
    return FirstTimeline.READY || retry();
  }

  /** Whether a value for the profile may go on. If not, it has been counted as lost. */
  public static boolean isReadyForValues() {
    return FirstValue.READY || retry();
  }

  /** Whether a region can be given its gate now. If not, each of its calls must {@link #retry}. */
  public static boolean isReadyForRegions() {
    return FirstRegion.READY || isPrepared;
  }

  /** Tries again after a first use that had no room, and counts a lost event if that fails. */
  public static boolean retry() {
    if (isPrepared || prepare()) {
      return true;
    }
    Failures.lost(null);
    return false;
  }

  /** Makes the gates, and starts the engine if a setting calls for it; false if out of room. */
  private static boolean prepare() {
    boolean done = false;
    try {
      Headroom.require();
      GlobalGates.initialize();
      if (anySetting()) {
        Launcher.engine();
      }
      done = true;
    } catch (Throwable failure) {
      try {
        done = givesUp(failure);
      } catch (Throwable noRoomToTell) {
        // Then a later probe must try again.
      }
    }
    isPrepared = done;
    return done;
  }

  /** Whether a failure to start is one that no later try would get past. If so, it warns once. */
  public static boolean givesUp(Throwable failure) {
    if (Failures.isPassing(failure)) {
      return false;
    }
    FailureWarning warning = new FailureWarning("starting XStats", "probes stay off");
    if (isFirstWarning()) {
      warning.give(failure);
    }
    return true;
  }

  private static synchronized boolean isFirstWarning() {
    boolean isFirst = !warned;
    warned = true;
    return isFirst;
  }

  /**
   * Keeps a table for later, if the engine has not started and no setting calls for it.
   *
   * @param table hands the table to an engine, and may be called again if it throws
   */
  public static synchronized boolean defer(Consumer<Engine> table) {
    if (isOver || anySetting()) {
      return false;
    }
    if (waiting == null) {
      waiting = new ArrayList<>();
    }
    for (Iterator<WeakReference<Consumer<Engine>>> i = waiting.iterator(); i.hasNext(); ) {
      if (i.next().refersTo(null)) {
        i.remove();
      }
    }
    waiting.add(new WeakReference<>(table));
    return true;
  }

  /** The properties are searched each time, since the program may set one between two tables. */
  private static boolean anySetting() {
    try {
      if (!environmentHasNoSetting && anyIsOurs(System.getenv().keySet())) {
        return true;
      }
      environmentHasNoSetting = true;
      return anyIsOurs(System.getProperties().keySet());
    } catch (SecurityException cannotTell) {
      return true;
    }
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

  /** Hands the tables that are waiting to the engine; none waits from now on. */
  static synchronized void joinWaiting(Engine engine) {
    isOver = true;
    while (waiting != null && !waiting.isEmpty()) {
      Consumer<Engine> table = waiting.get(0).get();
      if (table != null) {
        table.accept(engine);
      }
      waiting.remove(0);
    }
    waiting = null;
  }
}
