package dev.xstats.facade;

import dev.xstats.config.Settings;
import dev.xstats.host.Warnings;
import dev.xstats.lifecycle.Engine;
import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/**
 * Makes the one engine on first use. It does so under a lock, not in a class initialiser, because
 * it is called from users' class initialisers on any thread.
 */
public final class Launcher {
  private static volatile @Nullable Engine engine;

  private Launcher() {}

  /** The engine. */
  public static Engine engine() {
    Engine running = engine;
    return running != null ? running : launch();
  }

  /** Other threads wait here until the files are open, so that none traces before it is heard. */
  private static Engine launch() {
    Engine made;
    synchronized (Launcher.class) {
      Engine running = engine;
      if (running != null) {
        return running;
      }
      made = new Engine(Settings.ofProcess(Warnings::warn));
      for (WeakReference<DeclaredTable> waiting : Startup.end()) {
        DeclaredTable table = waiting.get();
        if (table != null) {
          table.join(made, false);
        }
      }
      try {
        made.start();
        if (made.settings().trace().toJfr()) {
          Bridges.traceToJfr(made);
        }
      } finally {
        engine = made;
      }
    }
    // Outside the lock: stdout may lead into the program's logger, and on to a table.
    made.reporter().writeBanners();
    if (made.settings().jmx()) {
      // Outside it too: the MBean server calls the program's listeners.
      Bridges.startJmx(made);
    }
    return made;
  }

  /** Starts the engine from a class initialiser, where a failure would break that class. */
  static void launchFor(@Nullable DeclaredTable table) {
    try {
      Engine running = engine();
      if (table != null) {
        table.join(running, true);
      }
    } catch (RuntimeException e) {
      Warnings.warn("cannot start, so probes stay off: " + e);
    }
  }
}
