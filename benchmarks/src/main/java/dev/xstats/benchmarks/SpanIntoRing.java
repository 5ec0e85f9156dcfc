package dev.xstats.benchmarks;

import dev.xstats.Trace;
import dev.xstats.XStats;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** The cost of an empty span in a timeline in ring mode whose ring is always full. */
public class SpanIntoRing {
  /** A timeline in ring mode, which may drop no span. */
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

  @Benchmark
  public void inTurn(SpanIntoBuffer spans, SpanIntoBuffer.Laps laps, Ring ring) {
    spans.takeTurns(laps);
  }
}
