package dev.xstats.it.programs;

import dev.xstats.XStats;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;

/** A dump callback throws in period 1 and stalls in period 4, when the program ends. */
public final class Periods {
  private Periods() {}

  public static void main(String[] args) throws InterruptedException {
    AtomicInteger calls = new AtomicInteger();
    CountDownLatch fourth = new CountDownLatch(1);
    XStats.addDumpCallback(
        out -> {
          int call = calls.incrementAndGet();
          RowsStats.countHit();
          out.println("call " + call);
          if (call == 1) {
            throw new AssertionError("broken callback");
          }
          if (call == 4) {
            fourth.countDown();
            // Stalls for good, which must not keep the last report from being written.
            new Semaphore(0).acquireUninterruptibly();
          }
        });
    fourth.await();
  }
}
