package dev.xstats.benchmarks;

import dev.xstats.Region;
import dev.xstats.annotations.Profiled;
import dev.xstats.benchmarks.library.WithOptionalTable;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** The whole life of a JVM that runs a program from a small jar, with every setting off. */
@State(Scope.Benchmark)
public class StartUp {
  /** Does nothing. */
  public static final class Bare {
    private Bare() {}

    public static void main(String[] args) {}
  }

  /** Uses a table. */
  public static final class WithTable {
    private WithTable() {}

    public static void main(String[] args) {
      ProbesStats.countCountA();
      ProbesStats.recordValueA(args.length);
      ProbesStats.stopTime(ProbesStats.startTime());
    }
  }

  /** Uses a region. */
  public static final class WithRegion {
    private static final Region WORK = Region.of('H', "work");

    private WithRegion() {}

    public static void main(String[] args) {
      WORK.enter().close();
    }
  }

  /** Has a profiled method. */
  public static final class WithProfiledMethod {
    private WithProfiledMethod() {}

    @Profiled
    public static void main(String[] args) {}
  }

  private Path program = Path.of("");

  @Setup
  public void packTheProgram() throws IOException, ClassNotFoundException {
    program = Files.createTempFile("xstats-start-up", ".jar");
    try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(program))) {
      for (Class<?> type :
          List.of(
              Bare.class,
              WithTable.class,
              WithRegion.class,
              WithProfiledMethod.class,
              Class.forName(WithProfiledMethod.class.getName() + "$XStatsRegions"),
              ProbesStats.class,
              ProbesStats.XStatsLink.class)) {
        String name = type.getName().replace('.', '/') + ".class";
        jar.putNextEntry(new JarEntry(name));
        try (InputStream bytes = Objects.requireNonNull(type.getResourceAsStream("/" + name))) {
          bytes.transferTo(jar);
        }
      }
    }
  }

  @TearDown
  public void deleteTheProgram() throws IOException {
    Files.delete(program);
  }

  /** The nanoseconds that each variant took in an iteration, and how often each ran. */
  @AuxCounters(AuxCounters.Type.EVENTS)
  @State(Scope.Thread)
  public static class Laps {
    public long laps;
    public long baseOfABareJvm;
    public long withATable;
    public long withARegion;
    public long withAProfiledMethod;
    public long withAnOptionalTableAndNoRuntime;
  }

  /** Interleaves the programs, so that a change in the machine's load affects all alike. */
  @Benchmark
  public void inTurn(Laps laps) throws IOException, InterruptedException {
    for (int turn = 0; turn < 5; turn++) {
      laps.baseOfABareJvm += launch(Bare.class);
      laps.withATable += launch(WithTable.class);
      laps.withARegion += launch(WithRegion.class);
      laps.withAProfiledMethod += launch(WithProfiledMethod.class);
      laps.withAnOptionalTableAndNoRuntime +=
          launch(WithOptionalTable.class, OptionalAbsent.LIBRARY.toString());
      laps.laps++;
    }
  }

  private long launch(Class<?> main) throws IOException, InterruptedException {
    return launch(
        main, program + File.pathSeparator + Path.of("runtime/target/xstats-runtime-0.1.0.jar"));
  }

  private static long launch(Class<?> main, String classPath)
      throws IOException, InterruptedException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    long start = System.nanoTime();
    if (new ProcessBuilder(java, "-cp", classPath, main.getName()).inheritIO().start().waitFor()
        != 0) {
      throw new IllegalStateException(main + " failed; run this from the root of a built checkout");
    }
    return System.nanoTime() - start;
  }
}
