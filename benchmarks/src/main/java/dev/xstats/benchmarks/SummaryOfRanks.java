package dev.xstats.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.xstats.XStats;
import dev.xstats.cli.command.Main;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** {@code xstats summary} of 10,000 ranks beside 1,000, in a small heap and a warm JVM. */
@State(Scope.Benchmark)
@Fork(jvmArgsPrepend = "-Xmx256m")
public class SummaryOfRanks {
  private static final int FEW = 1000;
  private static final int MANY = 10_000;
  private static final int EVENTS = 1000;

  private Path folder = Path.of("");

  /** Every rank gets a copy of one real report. */
  @Setup
  public void writeTheReports() throws IOException {
    folder = Files.createTempDirectory("xstats-benchmark");
    Path sample = folder.resolve("sample.json");
    SplittableRandom random = new SplittableRandom(1);
    List<TimeUnit> labels = List.of(TimeUnit.values());
    try (RankedStats.Instance link = RankedStats.instance("eth0")) {
      for (int event = 0; event < EVENTS; event++) {
        link.countCall(labels.get(event % labels.size()));
        link.recordSend(1L << random.nextInt(16) | random.nextInt(512));
        link.recordWaitNanos(random.nextInt(1_000_000));
        link.addBuffer(random.nextInt(-100, 120));
      }
      XStats.dump(sample);
    }
    String report = Files.readString(sample);
    for (int size : new int[] {FEW, MANY}) {
      Path job = Files.createDirectory(folder.resolve(Integer.toString(size)));
      for (int rank = 0; rank < size; rank++) {
        Files.writeString(
            job.resolve(rank + ".json"),
            report
                .replace("\"rank\": 0,", "\"rank\": " + rank + ",")
                .replace("\"size\": 1,", "\"size\": " + size + ","));
      }
    }
  }

  @TearDown
  public void deleteTheReports() throws IOException {
    Folders.delete(folder);
  }

  /** The nanoseconds that each size took in an iteration, and how often each ran. */
  @AuxCounters(AuxCounters.Type.EVENTS)
  @State(Scope.Thread)
  public static class Laps {
    public long laps;
    public long baseOf1000Ranks;
    public long of10000Ranks;
  }

  /** Interleaves the two sizes, so that a change in the machine's load affects both alike. */
  @Benchmark
  public void inTurn(Laps laps) {
    long before = summarize(FEW);
    laps.of10000Ranks += summarize(MANY);
    laps.baseOf1000Ranks += (before + summarize(FEW)) / 2;
    laps.laps++;
  }

  private long summarize(int size) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    long start = System.nanoTime();
    int status = Main.run(out, System.err, "summary", folder.resolve("" + size).toString());
    long nanos = System.nanoTime() - start;
    if (status != 0 || !out.toString(UTF_8).contains(" " + size * EVENTS + " ")) {
      throw new IllegalStateException("xstats summary failed");
    }
    return nanos;
  }
}
