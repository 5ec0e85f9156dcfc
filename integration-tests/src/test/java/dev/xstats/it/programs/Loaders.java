package dev.xstats.it.programs;

import dev.xstats.SourceLine;
import dev.xstats.XStats;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.concurrent.Phaser;

/** Loads tables in throw-away class loaders. */
public final class Loaders {
  private static final String PACKAGE = "dev.xstats.it.programs.";

  private Loaders() {}

  /** Takes the case, the folder of the tables, and the runtime's jars. */
  public static void main(String[] args) throws Exception {
    URL[] tables = {Path.of(args[1]).toUri().toURL()};
    URL[] runtime = {Path.of(args[2]).toUri().toURL(), Path.of(args[3]).toUri().toURL()};
    URL[] both = {tables[0], runtime[0], runtime[1]};
    ClassLoader jdk = ClassLoader.getPlatformClassLoader();
    switch (args[0]) {
      case "runtime-inside" -> awaitCollection(useAndDrop(both, jdk, true));
      case "runtime-in-parent" -> {
        // The runtime's exit hook keeps the parent alive.
        awaitCollection(useAndDrop(tables, new URLClassLoader(runtime, jdk), false));
      }
      case "dead-thread" -> awaitCollection(useFromAThreadThatEnds());
      case "two-runtimes" -> {
        ClassLoader first = new URLClassLoader(both, jdk);
        ClassLoader second = new URLClassLoader(both, jdk);
        hit(first, "RowsStats");
        hit(second, "RowsStats");
        hit(second, "RowsStats");
        // Each copy's exit hook keeps its loader alive.
      }
      default -> {
        long counted = 0;
        for (int round = 0; round < 200; round++) {
          counted += touchInOppositeOrder(new URLClassLoader(both, jdk));
        }
        System.out.println(counted);
      }
    }
  }

  private static WeakReference<ClassLoader> useAndDrop(
      URL[] urls, ClassLoader parent, boolean shutDown) throws Exception {
    Thread longLived = Thread.currentThread();
    ClassLoader context = longLived.getContextClassLoader();
    try (URLClassLoader loader = new URLClassLoader(urls, parent)) {
      longLived.setContextClassLoader(loader);
      hit(loader, "RowsStats");
      if (shutDown) {
        loader.loadClass("dev.xstats.XStats").getMethod("shutdown").invoke(null);
      }
      return new WeakReference<>(loader);
    } finally {
      longLived.setContextClassLoader(context);
    }
  }

  private static WeakReference<ClassLoader> useFromAThreadThatEnds() throws InterruptedException {
    ClassLoader context = new URLClassLoader(new URL[0]);
    Thread thread =
        new Thread(
            () -> {
              SourceLine.set("Client.java", 1);
              RowsStats.countHit();
            });
    thread.setContextClassLoader(context);
    thread.start();
    thread.join();
    XStats.flush();
    XStats.flush();
    if (Runtime.version().feature() < 19) {
      XStats.snapshot();
    }
    return new WeakReference<>(context);
  }

  private static void awaitCollection(WeakReference<ClassLoader> loader) {
    for (int i = 0; i < 50 && !loader.refersTo(null); i++) {
      System.gc();
    }
    System.out.println(loader.refersTo(null) ? "collected" : "pinned");
  }

  private static long touchInOppositeOrder(URLClassLoader loader) throws Exception {
    try (loader) {
      Phaser start = new Phaser(2);
      Thread other =
          new Thread(
              () -> {
                start.arriveAndAwaitAdvance();
                hit(loader, "other.RowsStats");
                hit(loader, "RowsStats");
              });
      other.start();
      start.arriveAndAwaitAdvance();
      hit(loader, "RowsStats");
      hit(loader, "other.RowsStats");
      other.join();
      return count(loader, "RowsStats") + count(loader, "other.RowsStats");
    }
  }

  private static void hit(ClassLoader loader, String table) {
    try {
      loader.loadClass(PACKAGE + table).getMethod("countHit").invoke(null);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(table, e);
    }
  }

  private static long count(ClassLoader loader, String table) throws ReflectiveOperationException {
    Object row = loader.loadClass(PACKAGE + table).getField("HIT").get(null);
    Object value = loader.loadClass("dev.xstats.StatRow").getMethod("read").invoke(row);
    return (long) loader.loadClass("dev.xstats.StatValue").getMethod("count").invoke(value);
  }
}
