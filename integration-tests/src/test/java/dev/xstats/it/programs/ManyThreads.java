package dev.xstats.it.programs;

import dev.xstats.StatValue;
import dev.xstats.XStats;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadFactory;
import java.util.stream.Stream;

/** Uses a table from very many short-lived threads, and prints the totals and the heap's growth. */
public final class ManyThreads {
  private static final int AT_ONCE = 200;

  /** Starting a thread waits until it is scheduled, which on a busy machine takes a millisecond. */
  private static final int STARTERS = 4;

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

  private static void run(ThreadFactory factory, int threads) {
    CompletableFuture<?>[] starters = new CompletableFuture<?>[STARTERS];
    Arrays.setAll(
        starters,
        i ->
            CompletableFuture.runAsync(
                () -> startInBatches(factory, threads / STARTERS),
                task -> new Thread(task).start()));
    CompletableFuture.allOf(starters).join();
  }

  private static void startInBatches(ThreadFactory factory, int threads) {
    Runnable work =
        () -> {
          RowsStats.countHit();
          RowsStats.recordSize(3);
        };
    int batchSize = AT_ONCE / STARTERS;
    for (int started = 0; started < threads; started += batchSize) {
      List<Thread> batch = Stream.generate(() -> factory.newThread(work)).limit(batchSize).toList();
      batch.forEach(Thread::start);
      batch.forEach(ManyThreads::join);
    }
  }

  private static void join(Thread thread) {
    try {
      thread.join();
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
  }
}
