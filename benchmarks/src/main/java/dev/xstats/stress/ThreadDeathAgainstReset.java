package dev.xstats.stress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LLL_Result;

@JCStressTest
@Outcome(
    id = {"1/5/5/5, 0/0/0/0, 0/0/0/0", "0/0/0/0, 1/5/5/5, 0/0/0/0", "0/0/0/0, 0/0/0/0, 1/5/5/5"},
    expect = ACCEPTABLE,
    desc = "The event is in one period")
@Outcome(expect = FORBIDDEN, desc = "Lost or doubled when its thread ended")
@State
public class ThreadDeathAgainstReset {
  private final Fixture table = new Fixture();
  private volatile boolean running;

  @Actor
  public void recordAndDie() {
    Thread thread =
        new Thread(
            () -> {
              running = true;
              table.record(5);
            });
    thread.start();
    try {
      thread.join();
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  @Actor
  @SuppressWarnings("ThreadPriorityCheck") // The third thread may need this core.
  public void resetTwice(LLL_Result result) {
    while (!running) {
      Thread.yield();
    }
    result.r1 = table.read(true).value();
    result.r2 = table.read(true).value();
  }

  @Arbiter
  public void rest(LLL_Result result) {
    result.r3 = table.read(false).value();
  }
}
