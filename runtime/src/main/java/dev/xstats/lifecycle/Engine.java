package dev.xstats.lifecycle;

import dev.xstats.config.Settings;
import dev.xstats.format.LineShapes;
import dev.xstats.stats.TableRegistry;
import dev.xstats.thread.Daemons;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** One copy of the runtime: its tables, its reports, and the threads that it may start. */
public final class Engine {
  private static final Duration CALLBACK_LIMIT_AT_EXIT = Duration.ofSeconds(2);

  /** A pipe that nobody reads must not keep the JVM from ending. */
  private static final Duration EXIT_LIMIT = Duration.ofSeconds(10);

  private static final Duration THREAD_END_LIMIT = Duration.ofMillis(100);

  private final Settings settings;
  private final TableRegistry tables;
  private final LineShapes shapes;
  private final Reporter reporter;

  /** Each undoes something that {@link #start} did. */
  private final List<Runnable> cleanups = new ArrayList<>();

  private boolean stopped;

  /** Makes an engine, which touches nothing outside itself until {@link #start}. */
  public Engine(Settings settings) {
    this.settings = settings;
    tables = new TableRegistry(settings.statsMask());
    shapes = new LineShapes(settings.job().rank(), System.nanoTime());
    reporter = new Reporter(settings, tables, shapes);
  }

  /** The loaded tables. */
  public TableRegistry tables() {
    return tables;
  }

  /** The line shapes of this rank. */
  public LineShapes shapes() {
    return shapes;
  }

  /** The writer of reports. */
  public Reporter reporter() {
    return reporter;
  }

  /** Opens the files, and starts the hook and the thread, as far as the settings ask for them. */
  public void start() {
    if (reporter.hasOutput()) {
      startThreads();
      reporter.open();
    }
  }

  private synchronized void startThreads() {
    if (!stopped && settings.exitHook()) {
      addExitHook();
    }
    if (!stopped && !settings.statsPeriod().isZero()) {
      startPeriodicReports();
    }
  }

  private void addExitHook() {
    Thread hook = Daemons.create("xstats-exit", this::exit);
    try {
      Runtime.getRuntime().addShutdownHook(hook);
      cleanups.add(() -> removeExitHook(hook));
    } catch (IllegalStateException alreadyExiting) {
      // The program's own hook is using us, and calls dump() or shutdown() if it wants a report.
    }
  }

  private static void removeExitHook(Thread hook) {
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException alreadyExiting) {
      // The hook finds the report written.
    }
  }

  private void exit() {
    Runnable finish = () -> reporter.finish(calls -> calls.linesWithin(CALLBACK_LIMIT_AT_EXIT));
    // No warning if time runs out: stderr may be the very stream that is stuck.
    Daemons.runWithin(EXIT_LIMIT, "xstats-last-report", finish);
  }

  private void startPeriodicReports() {
    Ticker ticker =
        new Ticker(
            settings.statsPeriod(), System::nanoTime, Engine::sleep, reporter::dumpPeriodically);
    Thread thread = Daemons.create("xstats-period", ticker);
    thread.start();
    cleanups.add(
        () -> {
          ticker.stop();
          LockSupport.unpark(thread);
          Daemons.join(thread, THREAD_END_LIMIT);
        });
  }

  private static void sleep(long nanos) {
    // An interrupt left set would turn every later sleep into a spin.
    Thread.interrupted();
    LockSupport.parkNanos(nanos);
  }

  /** Writes the last report, then removes the hook and ends the thread. */
  public void shutdown() {
    // The hook stays until the report is out, so an exit that races this call waits for it.
    reporter.finish(DumpCallbacks::lines);
    List<Runnable> undo;
    synchronized (this) {
      stopped = true;
      undo = List.copyOf(cleanups);
      cleanups.clear();
    }
    undo.forEach(Runnable::run);
  }
}
