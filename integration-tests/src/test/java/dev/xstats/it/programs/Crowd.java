package dev.xstats.it.programs;

import dev.xstats.SourceLine;
import dev.xstats.XStats;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadFactory;
import java.util.stream.IntStream;

/**
 * Many threads trace under their own source lines, and all stay alive; prints the heap's growth.
 */
public final class Crowd {
  private Crowd() {}

  public static void main(String[] args) throws Exception {
    int threads = Integer.parseInt(args[1]);
    ThreadFactory factory = TestThreads.factory(args[0]);
    CountDownLatch ready = new CountDownLatch(threads);
    CountDownLatch traced = new CountDownLatch(threads);
    Semaphore start = new Semaphore(0);
    Semaphore end = new Semaphore(0);
    for (int i = 1; i <= threads; i++) {
      int line = i;
      factory
          .newThread(
              () -> {
                try (var at = SourceLine.at("Crowd.java", line)) {
                  ready.countDown();
                  start.acquireUninterruptibly();
                  IntStream.range(0, 50).forEach(event -> WireStats.recordPut(event, line));
                  traced.countDown();
                  end.acquireUninterruptibly();
                }
              })
          .start();
    }
    XStats.flush();
    ready.await();
    long before = Heap.used();
    start.release(threads);
    traced.await();
    XStats.flush();
    System.out.println(Heap.used() - before);
    System.exit(0);
  }
}
