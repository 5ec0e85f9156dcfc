package dev.xstats.benchmarks;

import dev.xstats.Region;
import dev.xstats.annotations.Profiled;
import jdk.jfr.Event;
import jdk.jfr.Recording;
import jdk.jfr.StackTrace;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.CompilerControl;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** An empty profiled call, of two regions alternately, inside a third. */
@State(Scope.Thread)
public class ProfiledCall {
  private static final int PAIRS_A_TURN = 250;

  private static final Region OUTER = Region.of('H', "outer");
  private static final Region FIRST = Region.of('H', "first");
  private static final Region SECOND = Region.of('H', "second");

  /** Keeps the clock reads from being compiled away. */
  long elapsed;

  /** A span with no field and no stack trace. */
  @StackTrace(false)
  static final class Span extends Event {}

  /** A JFR recording that stays in memory. */
  @State(Scope.Benchmark)
  public static class JfrRecording {
    private final Recording recording = new Recording();

    @Setup
    public void start() {
      recording.enable(Span.class);
      recording.setToDisk(false);
      recording.start();
    }

    @TearDown
    public void stop() {
      recording.close();
    }
  }

  /** The nanoseconds that each variant took in an iteration, and how many calls each made. */
  @AuxCounters(AuxCounters.Type.EVENTS)
  @State(Scope.Thread)
  public static class Laps {
    public long laps;
    public long baseOfTwoClockReads;
    public long woven;
    public long regionEnter;
    public long regionBeginAndEnd;
  }

  /** Interleaves the variants, since the machine's speed drifts by more than they differ. */
  @Benchmark
  public void inTurn(Laps laps, ProfileCheck check) {
    OUTER.begin();
    long start = System.nanoTime();
    clockReads();
    long afterClockReads = System.nanoTime();
    woven();
    long afterWoven = System.nanoTime();
    regionEnter();
    long afterEnter = System.nanoTime();
    regionBeginAndEnd();
    long afterBeginAndEnd = System.nanoTime();
    OUTER.end();
    laps.regionBeginAndEnd += afterBeginAndEnd - afterEnter;
    laps.regionEnter += afterEnter - afterWoven;
    laps.woven += afterWoven - afterClockReads;
    laps.baseOfTwoClockReads += afterClockReads - start;
    laps.laps += 2 * PAIRS_A_TURN;
    check.expect(1 + 3 * 2 * PAIRS_A_TURN);
  }

  @CompilerControl(CompilerControl.Mode.DONT_INLINE)
  private void clockReads() {
    for (int i = 0; i < 2 * PAIRS_A_TURN; i++) {
      long start = System.nanoTime();
      elapsed += System.nanoTime() - start;
    }
  }

  @CompilerControl(CompilerControl.Mode.DONT_INLINE)
  private void woven() {
    for (int i = 0; i < PAIRS_A_TURN; i++) {
      wovenFirst();
      wovenSecond();
    }
  }

  @Profiled(name = "first")
  private static void wovenFirst() {}

  @Profiled(name = "second")
  private static void wovenSecond() {}

  @CompilerControl(CompilerControl.Mode.DONT_INLINE)
  private void regionEnter() {
    for (int i = 0; i < PAIRS_A_TURN; i++) {
      FIRST.enter().close();
      SECOND.enter().close();
    }
  }

  @CompilerControl(CompilerControl.Mode.DONT_INLINE)
  private void regionBeginAndEnd() {
    for (int i = 0; i < PAIRS_A_TURN; i++) {
      FIRST.begin();
      FIRST.end();
      SECOND.begin();
      SECOND.end();
    }
  }

  /** A JFR span. It runs on its own, so that its allocation is not attributed to XStats. */
  @Benchmark
  public void jfrSpan(JfrRecording flight) {
    Span span = new Span();
    span.begin();
    span.commit();
  }
}
