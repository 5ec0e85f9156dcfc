package dev.xstats.stress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LL_Result;

@JCStressTest
@Outcome(id = "4/10/1/4, 4", expect = ACCEPTABLE, desc = "Nothing is lost")
@Outcome(expect = FORBIDDEN, desc = "Both wrote to one cell")
@State
public class TwoThreadsInOneSlot {
  private final Fixture table = new Fixture();

  @Actor
  public void first() {
    table.record(1);
    table.record(2);
  }

  @Actor
  public void second() {
    table.record(3);
    table.record(4);
  }

  @Arbiter
  public void read(LL_Result result) {
    Fixture.Figures figures = table.read(false);
    result.r1 = figures.value();
    result.r2 = figures.counted();
  }
}
