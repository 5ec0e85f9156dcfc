package dev.xstats.it.programs;

import dev.xstats.Trace;
import dev.xstats.XStats;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;

/** Puts XStats where it could block the program, and prints "done" if it does not. */
public final class Blocking {
  /** A field, as any call that kept a local alive would first be linked with no heap to do so. */
  private static Object[] hog;

  private Blocking() {}

  public static void main(String[] args) throws Exception {
    PrintStream out = System.out;
    switch (args[0]) {
      case "stream-held-at-first-use" ->
          whileAnotherThreadHolds(System.err, () -> RowsStats.countHit());
      case "stream-held-in-dump" -> whileAnotherThreadHolds(System.out, XStats::dump);
      case "stderr-leads-to-a-probe" -> stderrLeadsToAProbe();
      case "slow-stdout" -> traceToSlowStdout();
      case "full-heap" -> traceWithAFullHeap();
      case "slow-sink-at-exit" -> {
        XStats.addSink(event -> LockSupport.parkNanos(TimeUnit.SECONDS.toNanos(1)));
        IntStream.range(0, 40_000).forEach(WireStats::recordPut);
      }
      default -> {
        WireStats.recordPut(1);
        Trace.statsPrintf('H', "to a pipe that nobody reads");
        XStats.dump();
      }
    }
    out.println("done");
  }

  /** The other thread takes the stream, and then does the same once this one is well into it. */
  private static void whileAnotherThreadHolds(PrintStream stream, Runnable use)
      throws InterruptedException {
    Thread main = Thread.currentThread();
    CountDownLatch held = new CountDownLatch(1);
    AtomicBoolean using = new AtomicBoolean();
    Thread holder =
        new Thread(
            () -> {
              synchronized (stream) {
                held.countDown();
                while (!using.get() || main.getState() == Thread.State.RUNNABLE) {
                  Thread.onSpinWait();
                }
                use.run();
              }
            });
    holder.start();
    held.await();
    using.set(true);
    use.run();
    holder.join();
  }

  private static void stderrLeadsToAProbe() throws InterruptedException {
    CountDownLatch probed = new CountDownLatch(1);
    System.setErr(
        new PrintStream(OutputStream.nullOutputStream()) {
          @Override
          public void write(byte[] bytes, int offset, int length) {
            WireStats.recordPut(length);
            probed.countDown();
          }
        });
    RowsStats.countHit();
    probed.await();
    if (XStats.snapshot().get(WireStats.PUT).count() != 1) {
      throw new AssertionError("the table was lost");
    }
  }

  /** A batch takes over 2 s, but each piece of it far less. */
  private static void traceToSlowStdout() {
    System.setOut(
        new PrintStream(OutputStream.nullOutputStream()) {
          @Override
          public void write(byte[] bytes, int offset, int length) {
            LockSupport.parkNanos(TimeUnit.MICROSECONDS.toNanos(50L * length));
          }
        });
    IntStream.range(0, 80).forEach(i -> Trace.message('H', "x".repeat(900)));
    XStats.flush();
    if (Trace.dropped() != 0) {
      throw new AssertionError("dropped " + Trace.dropped());
    }
  }

  private static void traceWithAFullHeap() {
    WireStats.recordPut(0);
    try {
      while (true) {
        hog = new Object[] {hog};
      }
    } catch (OutOfMemoryError full) {
      for (int i = 0; i < 10; i++) {
        try {
          WireStats.recordPut(i);
        } catch (OutOfMemoryError allowed) {
          // A probe may throw this, but must not hang.
        }
      }
    } finally {
      hog = null;
    }
  }
}
