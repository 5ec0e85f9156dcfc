package example;

import dev.xstats.Timeline;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Four slow calls among many fast ones. The agent weaves nothing in XStats' own packages. */
public final class Queries {
  private static final int MILLIS = 600;
  private static final Object LOCK = new Object();
  private static long sink;

  private Queries() {}

  public static void main(String[] args) throws InterruptedException {
    // Enough to mark that a collection takes a while.
    Object[] live = new Object[6_000_000];
    Arrays.setAll(live, i -> new Object[] {live[i / 2]});
    int fastCalls = Integer.parseInt(args[0]);
    for (String kind : List.of("sleep", "lock", "collect", "spin")) {
      for (int i = 0; i < fastCalls / 4; i++) {
        query("fast", i, TimeUnit.DAYS, "hunter2");
      }
      if (kind.equals("lock")) {
        holdTheLock();
      }
      query(kind, kind.length(), TimeUnit.DAYS, "hunter2");
    }
    sink = live.length;
  }

  private static void holdTheLock() throws InterruptedException {
    CountDownLatch isHeld = new CountDownLatch(1);
    new Thread(
            () -> {
              synchronized (LOCK) {
                isHeld.countDown();
                pause();
              }
            },
            "holder")
        .start();
    isHeld.await();
  }

  static void query(String kind, int number, TimeUnit unit, String password) {
    Timeline.annotate('Q', "sql", kind);
    long start = kind.equals("fast") ? 0 : System.nanoTime();
    switch (kind) {
      case "sleep" -> pause();
      case "lock" -> {
        synchronized (LOCK) {
          sink = number;
        }
      }
      case "collect" -> {
        do {
          System.gc();
        } while (System.nanoTime() - start < MILLIS * 1_000_000L);
      }
      case "spin" -> {
        while (System.nanoTime() - start < MILLIS * 1_000_000L) {
          sink = number;
        }
      }
      default -> sink = sink + number;
    }
  }

  private static void pause() {
    try {
      Thread.sleep(MILLIS);
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
  }
}
