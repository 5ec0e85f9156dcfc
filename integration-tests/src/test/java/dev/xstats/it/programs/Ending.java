package dev.xstats.it.programs;

import dev.xstats.XStats;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;

/** Counts 7, and ends in the way that its argument names. */
public final class Ending {
  private static final Object POOL = new Object();

  private Ending() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    if (args[0].equals("first-use-in-hook")) {
      onExit(
          () -> {
            RowsStats.countHit(7);
            XStats.dump();
          });
      return;
    }
    RowsStats.countHit(7);
    switch (args[0]) {
      case "exit" -> System.exit(3);
      case "throw" -> throw new IllegalStateException("the program's own");
      case "signal" -> {
        Files.createFile(Path.of("ready"));
        new CountDownLatch(1).await();
      }
      case "race" -> {
        onExit(XStats::shutdown);
        new Thread(XStats::shutdown).start();
        System.exit(3);
      }
      case "callback-needs-lock" -> exitHoldingTheCallbacksLock();
      case "callback-exits" -> {
        XStats.addDumpCallback(out -> System.exit(3));
        XStats.dump();
      }
      case "dump-after-shutdown" -> {
        XStats.shutdown();
        RowsStats.countHit();
        XStats.dump();
      }
      case "dump-and-reset" -> {
        XStats.dumpAndReset();
        RowsStats.countHit();
      }
      case "child" -> {
        Path java = Path.of(System.getProperty("java.home"), "bin", "java");
        String classes = System.getProperty("java.class.path");
        new ProcessBuilder(java.toString(), "-cp", classes, Ending.class.getName(), "return")
            .inheritIO()
            .start()
            .waitFor();
        RowsStats.countHit();
      }
      default -> {}
    }
  }

  private static void exitHoldingTheCallbacksLock() {
    XStats.addDumpCallback(
        out -> {
          Timeouts.skipWait();
          synchronized (POOL) {
            out.println("never");
          }
        });
    synchronized (POOL) {
      System.exit(3);
    }
  }

  private static void onExit(Runnable task) {
    Runtime.getRuntime().addShutdownHook(new Thread(task));
  }
}
