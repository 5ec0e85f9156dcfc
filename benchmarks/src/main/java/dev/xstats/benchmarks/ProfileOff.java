package dev.xstats.benchmarks;

import dev.xstats.Profile;
import dev.xstats.Region;
import dev.xstats.annotations.Profiled;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.CompilerControl;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/**
 * A loop that vectorises, whose body is a method that is masked off while other letters are being
 * profiled. Any leftover would stop the vectorising.
 */
@State(Scope.Thread)
public class ProfileOff {
  private static final Region MASKED = Region.of('X', "masked");

  private final int[] data = new int[4096];

  /** The nanoseconds that each variant took in an iteration, and how often each ran. */
  @AuxCounters(AuxCounters.Type.EVENTS)
  @State(Scope.Thread)
  public static class Laps {
    public long laps;
    public long baseOfThePlainMethod;
    public long woven;
    public long byHand;
  }

  /** Interleaves the variants, since the machine's speed drifts by more than they could differ. */
  @Benchmark
  public void inTurn(Laps laps, ProfileCheck noCalls) {
    laps.baseOfThePlainMethod += OffInALoop.time(this::plain);
    laps.woven += OffInALoop.time(this::woven);
    laps.byHand += OffInALoop.time(this::byHand);
    laps.laps += OffInALoop.LOOPS_A_TURN;
  }

  @CompilerControl(CompilerControl.Mode.DONT_INLINE)
  private void plain() {
    int[] values = data;
    for (int i = 0; i < values.length; i++) {
      values[i] = plainStep(values[i]);
    }
  }

  @CompilerControl(CompilerControl.Mode.DONT_INLINE)
  private void woven() {
    int[] values = data;
    for (int i = 0; i < values.length; i++) {
      values[i] = wovenStep(values[i]);
    }
  }

  @CompilerControl(CompilerControl.Mode.DONT_INLINE)
  private void byHand() {
    int[] values = data;
    for (int i = 0; i < values.length; i++) {
      values[i] = stepByHand(values[i]);
    }
  }

  private static int plainStep(int value) {
    return value * 31 + 7;
  }

  @Profiled(category = 'X')
  private static int wovenStep(int value) {
    return value * 31 + 7;
  }

  @SuppressWarnings("try")
  private static int stepByHand(int value) {
    try (var in = MASKED.enter()) {
      MASKED.begin();
      Profile.value('X', "value", value);
      MASKED.end();
      return value * 31 + 7;
    }
  }
}
