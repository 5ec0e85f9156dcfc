package dev.xstats.stress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE_INTERESTING;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LLLL_Result;

@JCStressTest
@Outcome(
    id = {"part, part, 400, 400", "all, empty, 400, 400"},
    expect = ACCEPTABLE,
    desc = "Each event is in one period, with exact extremes")
@Outcome(
    id = "part, enclosed, 400, 400",
    expect = ACCEPTABLE_INTERESTING,
    desc = "Several events outran the reset; the old extremes enclose them")
@Outcome(expect = FORBIDDEN, desc = "Lost, doubled or torn")
@State
public class RecordAgainstReset {
  private final Fixture table = new Fixture();
  private final Ramp ramp = new Ramp();
  private Fixture.Figures before = new Fixture.Figures("", 0, 0);

  @Actor
  public void record() {
    ramp.record(table::record);
  }

  @Actor
  public void reset() {
    ramp.awaitStart();
    before = table.read(true);
  }

  @Arbiter
  public void judge(LLLL_Result result) {
    Fixture.Figures after = table.read(false);
    result.r1 = Ramp.judge(before, 0);
    result.r2 = Ramp.judge(after, before.events());
    result.r3 = before.events() + after.events();
    result.r4 = before.counted() + after.counted();
  }
}
