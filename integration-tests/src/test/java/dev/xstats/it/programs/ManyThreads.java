package dev.xstats.it.programs;

import dev.xstats.StatValue;
import dev.xstats.XStats;
import java.util.List;
import java.util.concurrent.ThreadFactory;
import java.util.stream.Stream;

/** Uses a table from very many short-lived threads, and prints the totals and the heap's growth. */
public final class ManyThreads {
  private static final int AT_ONCE = 200;

  private ManyThreads() {}

  public static void main(String[] args) throws Exception {
    XStats.setStatsMask("all");
    ThreadFactory factory = TestThreads.factory(args[0]);
    int threads = Integer.parseInt(args[1]);
    run(factory, threads / 10);
    long early = Heap.used();
    run(factory, threads - threads / 10);
    long growth = Heap.used() - early;
    StatValue sizes = RowsStats.SIZE.read();
    System.out.println(RowsStats.HIT.read().count() + " " + sizes.count() + " " + sizes.sum());
    System.out.println(growth);
  }

  private static void run(ThreadFactory factory, int threads) throws InterruptedException {
    Runnable work =
        () -> {
          RowsStats.countHit();
          RowsStats.recordSize(3);
        };
    for (int started = 0; started < threads; started += AT_ONCE) {
      List<Thread> batch = Stream.generate(() -> factory.newThread(work)).limit(AT_ONCE).toList();
      batch.forEach(Thread::start);
      for (Thread thread : batch) {
        thread.join();
      }
    }
  }
}
