package dev.xstats.benchmarks;

import dev.xstats.XStats;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** H2 with every method profiled, taking turns with the plain H2. A thread has its own database. */
@State(Scope.Benchmark)
public abstract class H2Profiled {
  /** H2 is large, and the JIT compiles it again after each batch that is throttled. */
  private static final Duration WARM_UP = Duration.ofSeconds(30);

  private static final int TURNS = 4;
  private static final String INSERT = "\"org.h2.jdbc.JdbcPreparedStatement.executeUpdate()";

  /** Every entry and exit reads the clock. */
  public static class H2Precise extends H2Profiled {}

  /** Every entry and exit reads the processor's counter. */
  @Fork(jvmArgsPrepend = {FastClock.SETTING, FastClock.EXPORT})
  public static class H2FastClock extends H2Profiled {}

  /** Every call is counted, and times are estimated. */
  @Fork(jvmArgsPrepend = ProfileCheck.TICK)
  public static class H2Tick extends H2Profiled {}

  /** With a tick, and with short, busy methods switched off. */
  @Fork(jvmArgsPrepend = {ProfileCheck.TICK, "-Dxstats.profilethrottle=2us"})
  public static class H2TickAndThrottle extends H2Profiled {}

  /** The nanoseconds that each variant took in an iteration, and how many rounds each ran. */
  @AuxCounters(AuxCounters.Type.EVENTS)
  @State(Scope.Thread)
  public static class Laps {
    public long laps;
    public long basePlain;
    public long profiled;
  }

  private final AtomicLong rounds = new AtomicLong();
  private Path folder = Path.of("");

  @SuppressWarnings("NullAway.Init")
  private H2Copies h2;

  @Setup
  public void weaveAndWarmUp() throws Exception {
    folder = Files.createTempDirectory("xstats-h2");
    System.setProperty("xstats.profiledir", folder.resolve("profile").toString());
    h2 = H2Copies.in(folder);
    long end = System.nanoTime() + WARM_UP.toNanos();
    while (System.nanoTime() - end < 0) {
      inTurn(new Laps());
    }
  }

  @Benchmark
  public void inTurn(Laps laps) throws SQLException {
    for (int turn = 0; turn < TURNS; turn++) {
      long start = System.nanoTime();
      H2Load.run(h2.plain());
      long between = System.nanoTime();
      H2Load.run(h2.woven());
      laps.profiled += System.nanoTime() - between;
      laps.basePlain += between - start;
      laps.laps++;
    }
    rounds.addAndGet(TURNS);
  }

  @TearDown
  public void checkInserts() throws IOException {
    XStats.shutdown();
    long counted = 0;
    boolean isThrottled = false;
    try (Stream<Path> files = Files.list(folder.resolve("profile"))) {
      for (Path file : files.toList()) {
        for (String line : Files.readAllLines(file)) {
          if (line.startsWith(INSERT) && !line.contains(" => ")) {
            counted += Long.parseLong(line.split("\" ", -1)[1].split(" ", -1)[0]);
            isThrottled |= line.contains("[THROTTLED]");
          }
        }
      }
    }
    Folders.delete(folder);
    if (!isThrottled && counted != rounds.get() * H2Load.ROWS) {
      throw new IllegalStateException(rounds + " rounds, but " + counted + " inserts counted");
    }
  }
}
