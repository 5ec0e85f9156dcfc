package dev.xstats.it.programs;

import dev.xstats.Trace;
import dev.xstats.XStats;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;

/**
 * Sends 1,000,000 events to a sink that misbehaves and to a sound one. It prints what each took,
 * what was dropped, and then ends.
 */
public final class BadSinks {
  private BadSinks() {}

  public static void main(String[] args) throws InterruptedException {
    AtomicLong takenByBad = new AtomicLong();
    AtomicLong takenBySound = new AtomicLong();
    XStats.addSink(
        event -> {
          misbehave(args[0], event.value());
          takenByBad.incrementAndGet();
        });
    XStats.addSink(
        event -> {
          // As on a crowded machine. It must not be taken for the slow sink at exit.
          if (takenBySound.incrementAndGet() == 1500) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(200));
          }
        });
    Runnable half =
        () ->
            IntStream.range(0, args[0].equals("crawls") ? 1000 : 500_000)
                .forEach(WireStats::recordPut);
    Thread other = new Thread(half);
    other.start();
    half.run();
    other.join();
    if (!args[0].equals("crawls")) {
      XStats.flush();
      System.out.println(takenByBad + " " + takenBySound + " " + Trace.dropped());
    }
  }

  private static void misbehave(String how, long value) {
    if (how.equals("blocks") && value == 10) {
      Timeouts.skipWait();
      new Semaphore(0).acquireUninterruptibly();
    } else if (how.equals("throws") && value % 2 == 1) {
      throw new AssertionError("broken sink");
    } else if (how.equals("traces")) {
      Trace.message('H', "from the sink");
    } else if (how.equals("crawls")) {
      LockSupport.parkNanos(TimeUnit.SECONDS.toNanos(1));
    }
  }
}
