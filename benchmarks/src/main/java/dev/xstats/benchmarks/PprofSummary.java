package dev.xstats.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.xstats.cli.command.Main;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SplittableRandom;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** {@code xstats pprof -s} on 1,000 and on 10,000 profiles of 200 rows, interleaved. */
@State(Scope.Benchmark)
@Fork(jvmArgsPrepend = "-Xmx512m")
public class PprofSummary {
  private static final int FEW = 1_000;
  private static final int MANY = 10_000;
  private static final int FUNCTIONS = 100;

  private Path folder = Path.of("");

  /** The nanoseconds spent on each size. */
  @State(Scope.Thread)
  @AuxCounters(AuxCounters.Type.EVENTS)
  public static class Laps {
    public long laps;
    public long baseOfAThousandFiles;
    public long tenThousandFiles;

    @Setup(Level.Iteration)
    public void clear() {
      laps = 0;
      baseOfAThousandFiles = 0;
      tenThousandFiles = 0;
    }
  }

  @Setup
  public void writeTheProfiles() throws IOException {
    folder = Files.createTempDirectory("xstats-benchmark");
    SplittableRandom random = new SplittableRandom(1);
    for (int files : new int[] {FEW, MANY}) {
      Files.createDirectory(folderOf(files));
      for (int node = 0; node < files; node++) {
        Files.writeString(folderOf(files).resolve("profile." + node + ".0.0"), profile(random));
      }
    }
  }

  @TearDown
  public void deleteTheProfiles() throws IOException {
    Folders.delete(folder);
  }

  @Benchmark
  public void inTurn(Laps laps) {
    // Ten small runs, so that both sizes are exposed to the machine's drift for equally long.
    int repeats = MANY / FEW;
    long few = 0;
    for (int i = 0; i < repeats; i++) {
      few += nanosToSummarize(FEW);
      if (i == repeats / 2) {
        laps.tenThousandFiles += nanosToSummarize(MANY);
      }
    }
    laps.baseOfAThousandFiles += few / repeats;
    laps.laps++;
  }

  private long nanosToSummarize(int files) {
    ByteArrayOutputStream report = new ByteArrayOutputStream();
    long start = System.nanoTime();
    int status = Main.run(report, System.err, "pprof", "-s", folderOf(files).toString());
    long nanos = System.nanoTime() - start;
    // Each function is called 7 times in each file.
    if (status != 0 || !report.toString(UTF_8).contains(" " + 7 * files + " ")) {
      throw new IllegalStateException("xstats pprof failed");
    }
    return nanos;
  }

  private Path folderOf(int files) {
    return folder.resolve(Integer.toString(files));
  }

  private static String profile(SplittableRandom random) {
    StringBuilder text = new StringBuilder(2 * FUNCTIONS + " templated_functions_MULTI_TIME\n");
    text.append("# Name Calls Subrs Excl Incl ProfileCalls\n");
    for (int i = 0; i < FUNCTIONS; i++) {
      String name = "Solver.step" + i + "(int) [{Solver.java} {" + (10 + i) + ",1}]";
      double micros = random.nextInt(1_000_000_000) / 1e3;
      String figures = "\" 7 0 " + micros + " " + micros + " 0 GROUP=\"";
      text.append('"').append(name).append(figures).append("TAU_USER\" \n");
      text.append("\"Solver.run() => ").append(name).append(figures).append("TAU_CALLPATH\" \n");
    }
    return text.append("0 aggregates\n").toString();
  }
}
