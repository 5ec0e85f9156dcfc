package dev.xstats.stress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE_INTERESTING;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LLL_Result;

@JCStressTest
@Outcome(
    id = {
      "0/0/0/0, 3/15/1/9, 3",
      "1/9/9/9, 2/6/1/5, 3",
      "2/10/1/9, 1/5/5/5, 3",
      "3/15/1/9, 0/0/0/0, 3"
    },
    expect = ACCEPTABLE,
    desc = "Each event is in one period, with exact extremes")
@Outcome(
    id = "1/9/9/9, 2/6/1/9, 3",
    expect = ACCEPTABLE_INTERESTING,
    desc = "Two events outran the reset; the old extremes enclose them")
@Outcome(expect = FORBIDDEN, desc = "Lost, doubled or torn")
@State
public class RecordAgainstReset {
  private final Fixture table = new Fixture();
  private long countedBefore;

  @Actor
  public void record() {
    table.record(9);
    table.record(1);
    table.record(5);
  }

  @Actor
  public void reset(LLL_Result result) {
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
