package dev.xstats.it.programs;

import dev.xstats.Region;
import dev.xstats.TaskProfiler;
import dev.xstats.Timeline;
import dev.xstats.Trace;
import dev.xstats.XStats;
import java.util.concurrent.Executor;

/** Programs with a few slow calls among many fast ones. The first argument picks one. */
public final class Slow {
  /** Far longer than a busy machine keeps a thread waiting. */
  public static final int MILLIS = 600;

  private static final Region OUTER = Region.of('H', "outer");
  private static final Region INNER = Region.of('H', "inner");

  private Slow() {}

  public static void main(String[] args) throws Exception {
    switch (args[0]) {
      case "nested" -> nested();
      case "hang" -> hang();
      case "many" -> many(Integer.parseInt(args[1]));
      case "soak" -> soak();
      default -> throw new IllegalArgumentException(args[0]);
    }
  }

  private static void pause(long millis) {
    try {
      Thread.sleep(millis);
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  /** A slow call in a task in a call, with a mark and fast calls before it. */
  private static void nested() {
    try (TaskProfiler tasks = TaskProfiler.create("pool")) {
      tasks.start(TaskProfiler.Mode.BASIC);
      OUTER.begin();
      Timeline.annotate('Q', "unfinished", 1);
      Timeline.mark('H', "early");
      tasks
          .watch((Executor) Runnable::run)
          .execute(
              () -> {
                Timeline.annotate('Q', "task", "<b>\n" + "x".repeat(5000));
                for (int i = 0; i <= 1000; i++) {
                  long start = ServerStats.startLatency();
                  INNER.begin();
                  Timeline.annotate('Q', i < 1000 ? "stale" : "round", i);
                  if (i == 1000) {
                    pause(MILLIS);
                  }
                  INNER.end();
                  ServerStats.stopLatency(start);
                  ServerStats.countSent();
                }
              });
      OUTER.end();
    }
  }

  private static void hang() {
    Thread stuck =
        new Thread(
            () -> {
              INNER.begin();
              Timeline.annotate('Q', "sql", "never");
              pause(Long.MAX_VALUE);
            },
            "stuck");
    stuck.setDaemon(true);
    stuck.start();
    while (stuck.getState() != Thread.State.TIMED_WAITING) {
      pause(1);
    }
    pause(MILLIS);
  }

  /** Calls, values and periods, all inside one call. */
  private static void many(int calls) {
    OUTER.begin();
    for (int i = 1; i <= calls; i++) {
      INNER.begin();
      ServerStats.recordDepth(i);
      ServerStats.setBuffer(calls - i);
      INNER.end();
      if (i % 100 == 0) {
        XStats.dumpAndReset();
      }
    }
    OUTER.end();
  }

  /** Runs until it is killed: threads come and go, and now and then a call is slow. */
  private static void soak() throws InterruptedException {
    for (long round = 0; ; round++) {
      Thread worker =
          new Thread(
              () -> {
                for (int i = 0; i < 20_000; i++) {
                  long start = ServerStats.startLatency();
                  INNER.begin();
                  Timeline.annotate('Q', "sql", "select " + i);
                  if (i % 5000 == 0) {
                    Trace.printf('H', "pausing at %d", i);
                    pause(i == 0 ? 60 : 8);
                  }
                  INNER.end();
                  ServerStats.stopLatency(start);
                }
              });
      worker.start();
      worker.join();
      if (round == 0) {
        System.out.println("running");
      }
    }
  }
}
