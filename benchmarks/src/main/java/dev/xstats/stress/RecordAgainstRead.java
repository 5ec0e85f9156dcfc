package dev.xstats.stress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

@JCStressTest
@Outcome(
    id = {"part", "all"},
    expect = ACCEPTABLE,
    desc = "A whole prefix")
@Outcome(expect = FORBIDDEN, desc = "A torn row, or a finished event missed")
@State
public class RecordAgainstRead {
  private final Fixture table = new Fixture();
  private final Ramp ramp = new Ramp();

  @Actor
  public void record() {
    ramp.record(table::record);
  }

  @Actor
  public void read(L_Result result) {
    ramp.awaitStart();
    result.r1 = Ramp.judge(table.read(false), 0);
  }
}
