package dev.xstats.stress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.xstats.XStats;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Mode;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.Signal;
import org.openjdk.jcstress.annotations.State;

@JCStressTest(Mode.Termination)
@Outcome(id = "TERMINATED", expect = ACCEPTABLE, desc = "The loop saw the change")
@Outcome(id = "STALE", expect = FORBIDDEN, desc = "The loop runs on with the old mask")
@State
public class LoopAgainstMaskChange {
  public LoopAgainstMaskChange() {
    XStats.setStatsMask("none");
  }

  @Actor
  public void spinWhileOff() {
    while (SpunStats.startTime() == 0) {
      // Nothing here may make the JIT read the gate again.
    }
  }

  @Signal
  public void switchOn() {
    XStats.setStatsMask("all");
  }
}
