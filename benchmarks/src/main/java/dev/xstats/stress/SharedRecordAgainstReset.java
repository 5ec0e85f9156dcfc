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
    id = {"1/4/4/4, 2/10/1/9, 3", "2/13/4/9, 1/1/1/1, 3", "3/14/1/9, 0/0/0/0, 3"},
    expect = ACCEPTABLE,
    desc = "Each event is in one period, with exact extremes")
@Outcome(expect = FORBIDDEN, desc = "Lost, doubled or torn")
@State
public class SharedRecordAgainstReset {
  private final Fixture table = new Fixture();
  private long countedBefore;

  @Actor
  public void record() {
    table.recordShared(9);
    table.recordShared(1);
  }

  @Actor
  public void recordAndReset(LLL_Result result) {
    table.recordShared(4);
    Fixture.Figures before = table.read(true);
    result.r1 = before.value();
    countedBefore = before.counted();
  }

  @Arbiter
  public void rest(LLL_Result result) {
    Fixture.Figures after = table.read(false);
    result.r2 = after.value();
    result.r3 = countedBefore + after.counted();
  }
}
