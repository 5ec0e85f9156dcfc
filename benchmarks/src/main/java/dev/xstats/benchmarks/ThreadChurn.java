package dev.xstats.benchmarks;

import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/**
 * Lets threads come and go before the measurement, as in a long-lived server. The JIT then keeps
 * the path of a thread's first probe in the code, and each probe finds its cell for itself.
 */
@State(Scope.Benchmark)
public class ThreadChurn {
  @Setup
  public void startAndEndThreads() throws InterruptedException {
    churn(Count::countFourRows, 4);
  }

  /** Runs work that records {@code events} events on many threads, one after another. */
  static void churn(Runnable work, int events) throws InterruptedException {
    for (int i = 0; i < 200; i++) {
      Thread thread =
          new Thread(
              () -> {
                for (int calls = 0; calls < 1000; calls++) {
                  work.run();
                }
              });
      thread.start();
      thread.join();
    }
    TotalsCheck.expectFromSetUp(200L * 1000 * events);
  }
}
