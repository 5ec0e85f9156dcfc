package dev.xstats.benchmarks;

import java.util.List;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.runner.NoBenchmarksException;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * Runs the benchmarks on one thread and on all cores, and prints each beside its peers. A round
 * forks every benchmark once, so that a change in the machine's load affects all alike.
 */
public final class Comparison {
  private static final TimeValue ITERATION = TimeValue.milliseconds(200);
  private static final int WARM_UPS = 3;
  private static final int MEASUREMENTS = 4;

  /** Benchmarks whose iterations take seconds, so they get one short round, on one thread. */
  private static final String LONG =
      "\\.(Compiling|Recorded|SummaryOfRanks|TimelineReport|TraceReport)\\.";

  private Comparison() {}

  /** Takes a pattern of the benchmarks to run (all), and the number of rounds (3). */
  public static void main(String[] args) throws RunnerException {
    String pattern = args.length > 0 ? args[0] : ".";
    int rounds = args.length > 1 ? Integer.parseInt(args[1]) : 3;
    int cores = Runtime.getRuntime().availableProcessors();
    Scoreboard scores = new Scoreboard();
    for (int round = 1; round <= rounds; round++) {
      for (int threads : new TreeSet<>(List.of(1, cores))) {
        System.err.println("Round " + round + " of " + rounds + ", threads: " + threads);
        run(usual(pattern, threads).exclude(LONG), scores);
      }
    }
    System.err.println("The long ones");
    run(
        usual(pattern, 1)
            .exclude("^(?!.*" + LONG + ")")
            .warmupIterations(1)
            .measurementIterations(3),
        scores);
    System.out.println("JDK " + Runtime.version() + ", " + cores + " cores");
    System.out.print(scores.format());
  }

  private static void run(ChainedOptionsBuilder options, Scoreboard scores) throws RunnerException {
    try {
      new Runner(options.build()).run().forEach(scores::add);
    } catch (NoBenchmarksException noneOfThisKind) {
      System.err.println("Nothing to run");
    }
  }

  private static ChainedOptionsBuilder usual(String pattern, int threads) {
    OptionsBuilder options = new OptionsBuilder();
    if (Runtime.version().feature() < 21) {
      options.exclude(CountOnVirtualThreads.class.getName());
    }
    if (Runtime.version().feature() < 25) {
      options.exclude("MethodTiming");
    }
    if (threads > 1) {
      options.exclude(StartUp.class.getName());
      options.exclude(Tasks.class.getName());
      options.exclude(PprofSummary.class.getName());
      options.exclude(ProbeWhileScraped.class.getName());
      options.exclude(ScrapeOfRows.class.getName());
      options.exclude("LevelDbPuts");
    }
    return options
        .include(pattern)
        .mode(Mode.AverageTime)
        .timeUnit(TimeUnit.NANOSECONDS)
        .threads(threads)
        .forks(1)
        .warmupIterations(WARM_UPS)
        .warmupTime(ITERATION)
        .measurementIterations(MEASUREMENTS)
        .measurementTime(ITERATION)
        .jvmArgsAppend("-Dxstats.statsmask=^X")
        .addProfiler(TotalsCheck.class)
        .addProfiler(GCProfiler.class)
        .shouldFailOnError(true)
        .verbosity(VerboseMode.SILENT);
  }
}
