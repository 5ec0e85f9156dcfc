package dev.xstats.benchmarks;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.ToolProvider;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * A whole scrape through Micrometer's Prometheus registry, of 200 rows and of 2,000. A scrape reads
 * every loaded table, so each has a copy of the runtime in a class loader of its own.
 */
@State(Scope.Benchmark)
public class ScrapeOfRows {
  private static final int WARM_UP_LAPS = 100;
  private static final String[] KINDS = {"Counter", "IntVal", "TimeVal"};
  private static final String[] PROBES = {"countR%d()", "recordR%d(7)", "recordR%dNanos(7)"};
  private static final String SOURCE =
      """
      import dev.xstats.annotations.*;
      @StatsTable enum Wide { %s }
      public class Recorder implements Runnable { public void run() { %s } }
      """;

  private Path folder = Path.of("");
  private Runnable few = () -> {};
  private Runnable many = () -> {};

  /** The nanoseconds that each scrape took in an iteration, and how often each ran. */
  @AuxCounters(AuxCounters.Type.EVENTS)
  @State(Scope.Thread)
  public static class Laps {
    public long laps;
    public long baseOf200Rows;
    public long of2000Rows;
  }

  @Setup
  public void startTheServices() throws IOException, ReflectiveOperationException {
    folder = Files.createTempDirectory("xstats-scrape");
    few = service(200);
    many = service(2000);
    for (int lap = 0; lap < WARM_UP_LAPS; lap++) {
      inTurn(new Laps());
    }
  }

  private Runnable service(int rows) throws IOException, ReflectiveOperationException {
    Path jar = Path.of(System.getProperty("java.class.path"));
    URL[] path = {compile(rows).toUri().toURL(), jar.toUri().toURL()};
    ClassLoader loader = new URLClassLoader(path, ClassLoader.getPlatformClassLoader());
    return (Runnable)
        loader
            .loadClass(ScrapedService.class.getName())
            .getConstructor(Runnable.class)
            .newInstance(loader.loadClass("Recorder").getConstructor().newInstance());
  }

  private Path compile(int rows) throws IOException {
    StringBuilder table = new StringBuilder();
    StringBuilder probes = new StringBuilder();
    for (int row = 0; row < rows; row++) {
      table.append("@%s R%d,\n".formatted(KINDS[row % KINDS.length], row));
      probes.append("WideStats.").append(PROBES[row % KINDS.length].formatted(row)).append(";\n");
    }
    Path classes = Files.createDirectory(folder.resolve(Integer.toString(rows)));
    Path file =
        Files.writeString(classes.resolve("Recorder.java"), SOURCE.formatted(table, probes));
    String[] arguments = {
      "-processorpath", Compiling.jar("processor"), "-d", classes.toString(), file.toString()
    };
    if (ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments) != 0) {
      throw new IllegalStateException("Run this from the root of a built checkout");
    }
    return classes;
  }

  @Benchmark
  public void inTurn(Laps laps) {
    long start = System.nanoTime();
    few.run();
    long between = System.nanoTime();
    many.run();
    laps.of2000Rows += System.nanoTime() - between;
    laps.baseOf200Rows += between - start;
    laps.laps++;
  }

  @TearDown
  public void deleteTheClasses() throws IOException {
    Folders.delete(folder);
  }
}
