package dev.xstats.it.programs;

import dev.xstats.Profile;
import dev.xstats.Region;
import dev.xstats.SourceLine;
import dev.xstats.StatValue;
import dev.xstats.TaskProfiler;
import dev.xstats.Timeline;
import dev.xstats.Trace;
import dev.xstats.XStats;
import dev.xstats.annotations.Counter;
import dev.xstats.annotations.Profiled;
import dev.xstats.annotations.TimeVal;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.logging.LogManager;
import javax.management.ObjectName;

/** Hosts that are in trouble, or that a careless library would trouble. */
public final class Troubles {
  private static final Region BY_HAND = Region.of('H', "by hand");

  @SuppressWarnings("UnusedVariable") // It only fills the heap.
  private static volatile List<Object> hog;

  private static volatile boolean isFull;
  private static volatile boolean goesOn;
  private static int bodies;

  private Troubles() {}

  /** The program's own choice of manager. */
  public static final class OwnLogManager extends LogManager {}

  public static void main(String[] args) throws Exception {
    if (args[0].startsWith("full")) {
      Thread.setDefaultUncaughtExceptionHandler((thread, thrown) -> System.out.println("uncaught"));
    }
    switch (args[0]) {
      case "full-heap" -> fullHeap();
      case "full-at-exit" -> {
        probes();
        // Any sooner, and the JVM would have no memory to start its hooks.
        XStats.addDumpCallback(out -> fillHeap());
      }
      case "probes" -> {
        probes();
        XStats.setStatsMask("all");
        RowsStats.countHit();
        System.out.println(bodies + " " + RowsStats.HIT.read().count());
      }
      case "log-manager" -> logManager();
      case "loader" -> loader();
      case "hook" -> hook(args[1]);
      default -> throw new IllegalArgumentException(args[0]);
    }
  }

  @Counter
  @TimeVal(name = "TIMED", percentiles = true)
  @Profiled
  private static void woven() {
    bodies++;
  }

  private static void probes() {
    woven();
    RowsStats.recordSize(1);
    BY_HAND.enter().close();
    Trace.message('H', "text");
    Timeline.mark('H', "mark");
    Profile.value('H', "event", 1);
    SourceLine.at("Caller.java", 1).close();
  }

  @SuppressWarnings("JdkObsolete") // It grows by the smallest steps.
  private static void fillHeap() {
    hog = new LinkedList<>();
    for (int size = 1 << 20; size > 0; size /= 2) {
      try {
        while (true) {
          hog.add(new byte[size]);
        }
      } catch (OutOfMemoryError full) {
        // On to smaller pieces.
      }
    }
  }

  /** A thread's first probes and some periodic reports meet a full heap, which then empties. */
  private static void fullHeap() throws Exception {
    probes();
    Thread worker =
        new Thread(
            () -> {
              goesOn = true;
              while (!isFull) {
                Thread.onSpinWait();
              }
              probes();
              hog = null;
              probes();
            });
    worker.start();
    worker.join(1);
    Thread.sleep(1);
    while (!goesOn) {
      Thread.onSpinWait();
    }
    // A heap that fills while a report first initialises a class is a limit that the manual states.
    while (!Files.readString(Path.of("stats.json")).contains("\"count\"")) {
      Thread.sleep(10);
    }
    fillHeap();
    Thread.sleep(200);
    isFull = true;
    worker.join();
    RowsStats.countHit(1000);
    while (!Files.readString(Path.of("stats.json")).contains("\"count\": 1000")) {
      Thread.sleep(10);
    }
    StatValue size = RowsStats.SIZE.read();
    System.out.println(bodies + " " + size.count() + " " + size.complete());
  }

  private static void logManager() throws Exception {
    probes();
    TaskProfiler.create("tasks").start(TaskProfiler.Mode.BASIC, TaskProfiler.Clock.CPU);
    XStats.dump();
    System.setProperty("java.util.logging.manager", OwnLogManager.class.getName());
    System.out.println(LogManager.getLogManager().getClass().getSimpleName());
    ObjectName bean = new ObjectName("dev.xstats:type=XStats");
    while (!ManagementFactory.getPlatformMBeanServer().isRegistered(bean)) {
      Thread.sleep(10);
    }
    XStats.shutdown();
    System.out.println(ManagementFactory.getPlatformMBeanServer().isRegistered(bean));
  }

  /** A thread with a class loader of its own ends after XStats has shut down. */
  private static void loader() throws Exception {
    probes();
    WeakReference<ClassLoader> loader = outliveShutdown();
    for (int i = 0; i < 50 && !loader.refersTo(null); i++) {
      System.gc();
      Thread.sleep(20);
    }
    System.out.println(loader.refersTo(null) + " " + RowsStats.SIZE.read().count());
  }

  private static WeakReference<ClassLoader> outliveShutdown() throws InterruptedException {
    Semaphore probed = new Semaphore(0);
    Semaphore mayEnd = new Semaphore(0);
    Thread worker =
        new Thread(
            () -> {
              probes();
              probed.release();
              mayEnd.acquireUninterruptibly();
              probes();
              EveryKindStats.countPoll();
            });
    ClassLoader loader = new URLClassLoader(new URL[0]);
    worker.setContextClassLoader(loader);
    worker.start();
    probed.acquire();
    XStats.shutdown();
    mayEnd.release();
    worker.join();
    return new WeakReference<>(loader);
  }

  /** The program's own hook goes on after the last report. */
  private static void hook(String probe) {
    probes();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> afterOurHook(probe)));
  }

  private static void afterOurHook(String probe) {
    try {
      while (!Files.readString(Path.of("stats.json")).contains("\"final\": true")
          || Thread.getAllStackTraces().keySet().stream()
              .anyMatch(thread -> thread.getName().equals("xstats-exit"))) {
        Thread.sleep(10);
      }
    } catch (IOException | InterruptedException e) {
      throw new AssertionError(e);
    }
    for (int i = 0; i < 3; i++) {
      switch (probe) {
        case "row" -> RowsStats.recordSize(1);
        case "new-table" -> EveryKindStats.countPoll();
        case "gauge" -> EveryKindStats.addBuffer(1);
        case "region" -> BY_HAND.enter().close();
        case "mark" -> Timeline.mark('H', "late");
        default -> Trace.message('H', "late");
      }
    }
  }
}
