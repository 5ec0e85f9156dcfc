package dev.xstats.stress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.xstats.config.Mask;
import dev.xstats.host.Gate;
import java.util.Map;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LL_Result;

@JCStressTest
@Outcome(
    id = {"0/0/0/0, 0", "1/5/5/5, 1", "2/10/5/5, 2"},
    expect = ACCEPTABLE,
    desc = "The probes that passed the gate are counted")
@Outcome(expect = FORBIDDEN, desc = "A probe passed and was lost, or counted in part")
@State
public class RecordAgainstMaskChange {
  private final Gate gate = new Gate();
  private final Fixture table = new Fixture(Map.of('H', gate));

  @Actor
  public void record(LL_Result result) {
    int passed = 0;
    for (int i = 0; i < 2; i++) {
      if (gate.isOpen()) {
        table.record(5);
        passed++;
      }
    }
    result.r2 = passed;
  }

  @Actor
  public void switchOffAndOn() {
    table.setMask(Mask.NONE);
    table.setMask(Mask.ALL);
  }

  @Arbiter
  public void read(LL_Result result) {
    result.r1 = table.read(false).value();
  }
}
