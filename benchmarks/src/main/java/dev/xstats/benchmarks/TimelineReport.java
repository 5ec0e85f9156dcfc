package dev.xstats.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.xstats.cli.command.Main;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * {@code xstats timeline} on 50,000,000 events beside 5,000,000, in a small heap and a warm JVM.
 */
@State(Scope.Benchmark)
@Fork(jvmArgsPrepend = "-Xmx256m")
public class TimelineReport {
  private static final int FEW = 5_000_000;
  private static final int MANY = 50_000_000;

  private Path folder = Path.of("");

  /** A process has one timeline, so each is recorded by a JVM of its own. */
  @Setup
  public void recordTheTimelines() throws IOException, InterruptedException {
    folder = Files.createTempDirectory("xstats-benchmark");
    for (int events : new int[] {FEW, MANY}) {
      Process recorder =
          new ProcessBuilder(
                  Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                  "-cp",
                  System.getProperty("java.class.path"),
                  "-Dxstats.timelinefile=" + fileOf(events),
                  TimelineEvents.class.getName(),
                  Integer.toString(events))
              .inheritIO()
              .start();
      if (recorder.waitFor() != 0) {
        throw new IllegalStateException("recording failed");
      }
    }
  }

  private Path fileOf(int events) {
    return folder.resolve(events + ".pftrace");
  }

  @TearDown
  public void deleteTheTimelines() throws IOException {
    Folders.delete(folder);
  }

  /** The nanoseconds that each size took in an iteration, and how often each ran. */
  @AuxCounters(AuxCounters.Type.EVENTS)
  @State(Scope.Thread)
  public static class Laps {
    public long laps;
    public long baseOf5MillionEvents;
    public long of50MillionEvents;
  }

  /** Interleaves the two sizes, so that a change in the machine's load affects both alike. */
  @Benchmark
  public void inTurn(Laps laps) {
    long before = report(FEW);
    laps.of50MillionEvents += report(MANY);
    laps.baseOf5MillionEvents += (before + report(FEW)) / 2;
    laps.laps++;
  }

  private long report(int events) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    long start = System.nanoTime();
    int status = Main.run(out, System.err, "timeline", "--outliers=1", fileOf(events).toString());
    long nanos = System.nanoTime() - start;
    int sends = events / TimelineEvents.EVENTS_PER_STEP;
    if (status != 0 || !out.toString(UTF_8).contains(" " + sends + " sends")) {
      throw new IllegalStateException("xstats timeline failed");
    }
    return nanos;
  }
}
