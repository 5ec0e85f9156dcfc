package dev.xstats.it.programs;

import dev.xstats.Sinks;
import dev.xstats.SourceLine;
import dev.xstats.Trace;
import dev.xstats.XStats;
import dev.xstats.annotations.CallerLine;
import dev.xstats.annotations.Counter;
import dev.xstats.annotations.Gauge;
import dev.xstats.annotations.Profiled;
import dev.xstats.annotations.TimeVal;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;

/** Woven methods in hard places; the argument picks one. */
public final class Woven {
  private static final Object LOCK = new Object();
  private static long entries;

  private Woven() {}

  public static void main(String[] args) throws InterruptedException {
    switch (args[0]) {
      case "exits" -> exits();
      case "threads" -> overflowTogether();
      case "hot" -> hot();
      case "initialiser" -> System.out.println(Worker.STARTED.getCount());
      default -> throw new IllegalArgumentException(args[0]);
    }
  }

  private static void exits() {
    SourceLine.set("Frozen.java", 7);
    SourceLine.freeze();
    catchesItsOwn();
    try {
      callsAThrower();
    } catch (IllegalStateException e) {
      System.out.println("caught");
    }
    recurse(5);
    System.out.println("depth 5: " + WovenStats.RECURSE.read().count());
    overflow();
    System.out.println(SourceLine.current().orElseThrow().file());
    SourceLine.unfreeze();
    SourceLine.clear();
    overflow();
    System.out.println("left: " + SourceLine.current());
    System.out.println("missed: " + (entries - WovenStats.RECURSE.read().count()));
    System.out.println("open: " + WovenStats.OPEN.read().current());
    XStats.dump();
  }

  private static void overflow() {
    for (int i = 0; i < 20; i++) {
      try {
        recurse(Integer.MAX_VALUE);
      } catch (StackOverflowError e) {
        Thread.onSpinWait();
      }
    }
  }

  /** The threads all wait to count an exit that overflowed, and are then let go at once. */
  private static void overflowTogether() throws InterruptedException {
    XStats.setStatsMask("all");
    long[][] calls = new long[4][1];
    List<Thread> threads = new ArrayList<>();
    descend(calls[0], 1);
    synchronized (WovenStats.xstats$unstopped) {
      for (long[] own : calls) {
        Thread thread = new Thread(() -> overflowOften(own));
        threads.add(thread);
        thread.start();
        while (thread.getState() != Thread.State.BLOCKED) {
          if (!thread.isAlive()) {
            throw new AssertionError("no exit waited for the monitor");
          }
          Thread.sleep(1);
        }
      }
    }
    for (Thread thread : threads) {
      thread.join();
    }
    long made = Stream.of(calls).mapToLong(own -> own[0]).sum();
    System.out.println("missed: " + (made - WovenStats.DESCEND.read().count()));
    System.out.println("open: " + WovenStats.DESCENDING.read().current());
  }

  private static void overflowOften(long[] calls) {
    for (int i = 0; i < 50; i++) {
      try {
        descend(calls, Integer.MAX_VALUE);
      } catch (StackOverflowError e) {
        Thread.onSpinWait();
      }
    }
  }

  @TimeVal
  @Gauge(name = "DESCENDING")
  private static void descend(long[] calls, int depth) {
    calls[0]++;
    if (depth > 1) {
      descend(calls, depth - 1);
    }
  }

  @TimeVal
  private static void catchesItsOwn() {
    try {
      thrower();
    } catch (IllegalStateException e) {
      Trace.message('G', "own");
    }
  }

  @TimeVal
  private static void callsAThrower() {
    thrower();
  }

  @TimeVal
  private static void thrower() {
    throw new IllegalStateException();
  }

  @TimeVal
  @Gauge(name = "OPEN")
  @CallerLine
  private static void recurse(int depth) {
    entries++;
    if (depth > 1) {
      recurse(depth - 1);
    }
  }

  private static void hot() {
    long sum = 0;
    for (int round = 0; round < 2; round++) {
      for (int i = 0; i < 40_000; i++) {
        sum += locked(i);
      }
      XStats.setStatsMask("all");
      XStats.setProfileMask("all");
      XStats.addSink(Sinks.memory(1));
    }
    System.out.println(sum + " " + WovenStats.LOCKED.read().count());
  }

  @TimeVal
  @Profiled
  @Counter(name = "LOCKINGS")
  @Gauge(name = "LOCKING")
  private static synchronized int locked(int n) {
    try {
      synchronized (LOCK) {
        Trace.printf('G', "%d", n > 5 ? n : 0);
        if (n % 3 == 0) {
          return blamed(n);
        }
      }
      return 1;
    } finally {
      entries++;
    }
  }

  @CallerLine
  private static int blamed(int n) {
    return n & 1;
  }

  /** Its initialiser waits for a thread that runs one of its instance methods. */
  private static final class Worker implements Runnable {
    static final CountDownLatch STARTED = new CountDownLatch(1);

    static {
      new Thread(new Worker(STARTED)).start();
      try {
        STARTED.await();
      } catch (InterruptedException e) {
        throw new AssertionError(e);
      }
    }

    private final CountDownLatch started;

    Worker(CountDownLatch started) {
      this.started = started;
    }

    @Override
    @TimeVal
    public void run() {
      Trace.printf('G', "%d", blamed(1));
      started.countDown();
    }
  }
}
