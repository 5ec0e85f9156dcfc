package dev.xstats.facade;

import dev.xstats.config.Settings;
import dev.xstats.lifecycle.Engine;
import dev.xstats.text.Warnings;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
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

  private static Engine launch() {
    List<String> warnings = new ArrayList<>();
    Engine made;
    synchronized (Launcher.class) {
      Engine running = engine;
      if (running != null) {
        return running;
      }
      made = new Engine(Settings.ofProcess(warnings::add));
      for (WeakReference<DeclaredTable> waiting : Startup.end()) {
        DeclaredTable table = waiting.get();
        if (table != null) {
          made.tables().add(table.activate(), false);
        }
      }
      engine = made;
    }
    // Outside the lock: stderr may lead into the program's logger, and from there to a table.
    warnings.forEach(Warnings::warn);
    made.start();
    return made;
  }

  /** Adds a table whose class is being initialised, where a failure would break that class. */
  static void adopt(DeclaredTable table) {
    try {
      engine().tables().add(table.activate(), true);
    } catch (RuntimeException e) {
      Warnings.warn("table " + table.name() + " stays off: " + e);
    }
  }
}
