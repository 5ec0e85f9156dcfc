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
    id = {"0/0/0/0", "1/5/5/5", "2/14/5/9", "3/21/5/9", "4/22/1/9"},
    expect = ACCEPTABLE,
    desc = "A whole prefix")
@Outcome(expect = FORBIDDEN, desc = "A torn row")
@State
public class RecordAgainstRead {
  private final Fixture table = new Fixture();

  @Actor
  public void record() {
    table.record(5);
    table.record(9);
    table.record(7);
    table.record(1);
  }

  @Actor
  public void read(L_Result result) {
    result.r1 = table.read(false).value();
  }
}
