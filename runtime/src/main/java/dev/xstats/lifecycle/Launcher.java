package dev.xstats.lifecycle;

import dev.xstats.config.AgentProtocol;
import dev.xstats.config.Settings;
import dev.xstats.event.Tracer;
import dev.xstats.host.Clock;
import dev.xstats.host.Daemons;
import dev.xstats.host.Headroom;
import dev.xstats.host.Warnings;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Makes the one engine on first use. It does so under a lock, not in a class initialiser, because
 * it is called from users' class initialisers on any thread, and so that a start that ran out of
 * memory can be tried again.
 */
public final class Launcher {
  /** Set before any gate opens. */
  private static volatile @Nullable Engine created;

  private static volatile @Nullable Engine started;

  private Launcher() {}

  /**
   * The engine, for a call that is not a probe.
   *
   * @throws VirtualMachineError if there is too little {@link Headroom} for such a call
   */
  public static Engine engine() {
    Headroom.require();
    Engine running = started;
    running = running != null ? running : launch();
    Warnings.giveDeferred();
    return running;
  }

  /** The engine's tracer, for a probe that has passed a gate of the trace. */
  public static Tracer tracer() {
    return Objects.requireNonNull(created).tracer();
  }

  /** How many trace events have been dropped since the start. */
  public static long droppedEvents() {
    Engine engine = created;
    return engine == null ? 0 : engine.tracer().pipeline().dropped();
  }

  /** Other threads wait here until the files are open, so that none traces before it is heard. */
  private static Engine launch() {
    Engine engine;
    synchronized (Launcher.class) {
      engine = started;
      if (engine != null) {
        return engine;
      }
      engine = Daemons.withOwnPermissions(Launcher::start);
      started = engine;
    }
    // Outside the lock: stdout and the MBean server lead into the program, and on to a table.
    engine.announce();
    tellAgent();
    return engine;
  }

  /** Lets {@code xstats record} start its recording before the first probe goes on. */
  private static void tellAgent() {
    try {
      String agent = System.getProperty(AgentProtocol.PROPERTY);
      if (agent != null) {
        Class.forName(agent, true, ClassLoader.getSystemClassLoader())
            .getMethod("runtimeStarted", Class.class)
            .invoke(null, Launcher.class);
      }
    } catch (ReflectiveOperationException | SecurityException | LinkageError noAgent) {
      // The command says that it found no runtime.
    }
  }

  private static Engine start() {
    Engine engine = created;
    if (engine == null) {
      Settings settings = Settings.ofProcess(Warnings::warn);
      if (settings.fastClock()) {
        Clock.useProcessorCounter();
      }
      engine = new Engine(settings);
      created = engine;
    }
    Startup.joinWaiting(engine);
    engine.start();
    return engine;
  }
}
