package dev.xstats.benchmarks;

import dev.xstats.Region;
import dev.xstats.XStats;
import dev.xstats.annotations.Profiled;
import dev.xstats.config.Mask;
import dev.xstats.event.AttachedSink;
import dev.xstats.event.Delivery;
import dev.xstats.event.EventCursor;
import dev.xstats.event.EventRecords;
import dev.xstats.event.Sink;
import dev.xstats.event.TimelineProbes;
import dev.xstats.event.Tracer;
import dev.xstats.lifecycle.Launcher;
import dev.xstats.model.Metric;
import dev.xstats.profile.JvmMeters;
import dev.xstats.profile.Profiler;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.CompilerControl;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** What an empty span costs its thread when whatever lies behind the buffer keeps up. */
@State(Scope.Thread)
public class SpanIntoBuffer {
  private static final int SPANS_A_TURN = 500;

  /** Keeps the clock reads from being compiled away. */
  long elapsed;

  /** Holds the regions in a class of their own, so that they are made after the settings are. */
  private static final class Regions {
    static final Region WORK = Region.of('H', "work");

    @Profiled(name = "work")
    static void woven() {}
  }

  /** The writer empties the buffers as always, into a timeline that only counts. */
  @State(Scope.Benchmark)
  public static class Discarding implements Sink {
    final AtomicLong expected = new AtomicLong();
    private long spans;

    @Setup
    public void start() {
      Tracer tracer = Launcher.engine().tracer();
      TimelineProbes probes = new TimelineProbes(tracer.pipeline(), 0);
      probes.activate();
      tracer.startTimeline(
          this, List.of(new AttachedSink(this)), new Tracer.Request(Optional.empty(), 0));
      new Profiler(new JvmMeters(Set.of(Metric.TIME)), ProfileCheck.DEPTH).start(Mask.ALL);
    }

    @TearDown
    public void compare() {
      XStats.flush();
      if (spans != expected.get()) {
        throw new IllegalStateException(expected + " spans, but " + spans + " arrived");
      }
    }

    @Override
    public String label() {
      return "nowhere";
    }

    @Override
    public boolean isTimeline() {
      return true;
    }

    @Override
    public void take(Delivery delivery) {
      int count = 0;
      for (EventCursor events = delivery.events(); events.next(); count++) {
        spans += events.kind() == EventRecords.END || events.kind() == EventRecords.TIME ? 1 : 0;
      }
      delivery.settle(count, true);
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

  /** Interleaves the variants, since the machine's speed drifts by more than they differ. */
  @Benchmark
  public void inTurn(Laps laps, Discarding timeline) {
    takeTurns(laps);
    timeline.expected.addAndGet(3 * SPANS_A_TURN);
  }

  void takeTurns(Laps laps) {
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

  /** A JFR span. It runs on its own, so that its allocation is not attributed to XStats. */
  @Benchmark
  public void jfrSpan(ProfiledCall.JfrRecording flight) {
    ProfiledCall.Span span = new ProfiledCall.Span();
    span.begin();
    span.commit();
  }
}
