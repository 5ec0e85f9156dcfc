package dev.xstats.benchmarks;

import dev.xstats.Region;
import dev.xstats.Trace;
import dev.xstats.XStats;
import dev.xstats.annotations.Profiled;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.CompilerControl;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** What an empty span costs its thread when it stays in memory: a ring, or a JFR recording. */
@State(Scope.Thread)
public class SpanIntoBuffer {
  private static final int SPANS_A_TURN = 500;
  private static final int WARM_UP_TURNS = 5000;

  /** Keeps the clock reads from being compiled away. */
  long elapsed;

  /** Declared apart, so that it is made after the settings. */
  private static final class Regions {
    static final Region WORK = Region.of('H', "work");

    @Profiled(name = "work")
    static void woven() {}
  }

  /** A timeline in ring mode, which must have had every span. */
  @State(Scope.Benchmark)
  public static class Ring {
    private Path file = Path.of("");

    @Setup
    public void open() throws IOException {
      file = Files.createTempFile("xstats-benchmark", ".pftrace");
      System.setProperty("xstats.timelinefile", file.toString());
      System.setProperty("xstats.timelinemode", "ring");
    }

    @TearDown
    public void check() throws IOException {
      XStats.shutdown();
      long spans = new SpanEnds(file).getAsLong();
      Files.delete(file);
      // The ring of 12 MiB holds at least 150,000 spans.
      if (spans < 150_000 || Trace.dropped() > 0) {
        throw new IllegalStateException(spans + " spans, and " + Trace.dropped() + " dropped");
      }
    }
  }

  /** The nanoseconds that each variant took in an iteration, and how many spans each made. */
  @AuxCounters(AuxCounters.Type.EVENTS)
  @State(Scope.Thread)
  public static class Laps {
    public long laps;
    public long baseOfTwoClockReads;
    public long woven;
    public long region;
    public long timer;
  }

  /** The writer competes with the JIT for a core, and so needs longer than the usual warm-up. */
  @State(Scope.Thread)
  public static class Warm {
    @Setup
    public void run(Ring ring) {
      for (int turn = 0; turn < WARM_UP_TURNS; turn++) {
        woven();
        region();
        timer();
      }
    }
  }

  /** The variants take turns, since the machine's speed drifts by more than they differ. */
  @Benchmark
  public void inTurn(Laps laps, Warm warm) {
    laps.baseOfTwoClockReads += clockReads();
    laps.woven += woven();
    laps.region += region();
    laps.timer += timer();
    laps.laps += SPANS_A_TURN;
  }

  @CompilerControl(CompilerControl.Mode.DONT_INLINE)
  private long clockReads() {
    long before = System.nanoTime();
    for (int i = 0; i < SPANS_A_TURN; i++) {
      long start = System.nanoTime();
      elapsed += System.nanoTime() - start;
    }
    return System.nanoTime() - before;
  }

  @CompilerControl(CompilerControl.Mode.DONT_INLINE)
  private static long woven() {
    long before = System.nanoTime();
    for (int i = 0; i < SPANS_A_TURN; i++) {
      Regions.woven();
    }
    return System.nanoTime() - before;
  }

  @CompilerControl(CompilerControl.Mode.DONT_INLINE)
  private static long region() {
    long before = System.nanoTime();
    for (int i = 0; i < SPANS_A_TURN; i++) {
      Regions.WORK.enter().close();
    }
    return System.nanoTime() - before;
  }

  @CompilerControl(CompilerControl.Mode.DONT_INLINE)
  private static long timer() {
    long before = System.nanoTime();
    for (int i = 0; i < SPANS_A_TURN; i++) {
      SpannedStats.stopWait(SpannedStats.startWait());
    }
    return System.nanoTime() - before;
  }

  /** Apart from the others, so that what it allocates is not put down to them. */
  @Benchmark
  public void jfrSpan(ProfiledCall.Flight flight) {
    ProfiledCall.Span span = new ProfiledCall.Span();
    span.begin();
    span.commit();
  }
}
