package dev.xstats.it.programs;

import dev.xstats.Region;
import dev.xstats.XStats;
import dev.xstats.host.Clock;
import java.time.Duration;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;

/** Calls whose times are known, for the cheaper ways of timing. */
public final class Shares {
  private static final Region ALL = Region.of('H', "all");
  private static final Region TENTH = Region.of('H', "tenth");
  private static final Region THIRD = Region.of('H', "third");
  private static final Region MOST = Region.of('H', "most");

  private static final long[] spun = new long[3];

  /** What makes a collection slow. */
  private static Object[] live = {};

  private Shares() {}

  /** Runs the case that the first argument names. */
  public static void main(String[] args) throws InterruptedException {
    switch (args[0]) {
      case "shares" -> shares(Duration.ofMillis(Long.parseLong(args[1])), args.length > 2);
      case "idle" -> idle();
      case "throttle" -> throttle();
      case "drift" -> drift();
      default -> throw new IllegalArgumentException(args[0]);
    }
  }

  /** Prints the rounds, and the nanoseconds of each kind of call and of collections. */
  private static void shares(Duration length, boolean collects) {
    for (int i = 0; collects && i < 6_000_000; i++) {
      live = new Object[] {live};
    }
    long end = System.nanoTime() + length.toNanos();
    long collecting = 0;
    long rounds = 0;
    ALL.begin();
    for (; System.nanoTime() - end < 0; rounds++) {
      spin(TENTH, 0, 10_000);
      spin(THIRD, 1, 30_000);
      spin(MOST, 2, 60_000);
      if (collects && rounds % 5_000 == 0) {
        long start = System.nanoTime();
        System.gc();
        collecting += System.nanoTime() - start;
        end += System.nanoTime() - start;
      }
    }
    ALL.end();
    System.out.printf(
        Locale.ROOT, "%d %d %d %d %d%n", rounds, spun[0], spun[1], spun[2], collecting);
  }

  private static void spin(Region region, int index, long nanos) {
    region.begin();
    long start = System.nanoTime();
    long took = 0;
    while (took < nanos) {
      took = System.nanoTime() - start;
    }
    region.end();
    spun[index] += took;
  }

  private static boolean isTicking() {
    return Thread.getAllStackTraces().keySet().stream()
        .anyMatch(thread -> thread.getName().equals("xstats-tick"));
  }

  /** Prints whether the tick's thread runs at four moments, and how long the idle call took. */
  private static void idle() throws InterruptedException {
    XStats.getProfileMask();
    System.out.println(isTicking());
    long start = System.nanoTime();
    ALL.begin();
    System.out.println(isTicking());
    while (isTicking()) {
      Thread.sleep(50);
    }
    Thread.sleep(200);
    ALL.end();
    long took = System.nanoTime() - start;
    System.out.println(isTicking());
    XStats.shutdown();
    System.out.println(isTicking());
    System.out.println(took / 1000);
  }

  /** Calls a brief region until it has been switched off, which gives it another scope. */
  private static void throttle() {
    ALL.begin();
    Set<Region.Scope> scopes = new HashSet<>();
    while (scopes.size() < 2) {
      try (var in = TENTH.enter()) {
        scopes.add(in);
      }
    }
    ALL.end();
  }

  /** Prints by how many parts in a million the runtime's clock differs from the system's. */
  private static void drift() throws InterruptedException {
    XStats.getProfileMask();
    long[] first = bothClocks();
    Thread.sleep(500);
    long[] last = bothClocks();
    double elapsed = (double) (last[0] - first[0]);
    System.out.println(Math.round(((double) (last[1] - first[1]) / elapsed - 1) * 1e6));
  }

  /** Of many tries, the pair of readings that were closest together. */
  private static long[] bothClocks() {
    long[] best = {0, 0, Long.MAX_VALUE};
    for (int i = 0; i < 10_000; i++) {
      long before = System.nanoTime();
      long own = Clock.nanos();
      long width = System.nanoTime() - before;
      best = width < best[2] ? new long[] {before, own, width} : best;
    }
    return best;
  }
}
