package dev.xstats.benchmarks;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * Two whole scrapes in turn. A scrape reads every loaded table, so each has a copy of the runtime
 * in a class loader of its own.
 */
@State(Scope.Benchmark)
public abstract class ScrapeOfRows {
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
  private Runnable base = () -> {};
  private Runnable other = () -> {};

  /** The nanoseconds that each scrape took in an iteration, and how often each ran. */
  @AuxCounters(AuxCounters.Type.EVENTS)
  @State(Scope.Thread)
  public static class Laps {
    public long laps;
    public long base;
    public long xstats;
  }

  abstract Runnable service(boolean isBase) throws IOException, ReflectiveOperationException;

  @Setup
  public void startTheServices() throws IOException, ReflectiveOperationException {
    folder = Files.createTempDirectory("xstats-scrape");
    base = service(true);
    other = service(false);
    for (int lap = 0; lap < WARM_UP_LAPS; lap++) {
      inTurn(new Laps());
    }
  }

  /** Makes a service, whose constructor takes what records each row, and then {@code more}. */
  final Runnable load(Class<?> service, int rows, Object... more)
      throws IOException, ReflectiveOperationException {
    Path jar = Path.of(System.getProperty("java.class.path"));
    URL[] path = {compile(rows).toUri().toURL(), jar.toUri().toURL()};
    ClassLoader loader = new URLClassLoader(path, ClassLoader.getPlatformClassLoader());
    Object recorder = loader.loadClass("Recorder").getConstructor().newInstance();
    return (Runnable)
        loader
            .loadClass(service.getName())
            .getConstructors()[0]
            .newInstance(Stream.concat(Stream.of(recorder), Stream.of(more)).toArray());
  }

  private Path compile(int rows) throws IOException {
    StringBuilder table = new StringBuilder();
    StringBuilder probes = new StringBuilder();
    for (int row = 0; row < rows; row++) {
      table.append("@%s R%d,\n".formatted(KINDS[row % KINDS.length], row));
      probes.append("WideStats.").append(PROBES[row % KINDS.length].formatted(row)).append(";\n");
    }
    Path classes = Files.createTempDirectory(folder, "classes");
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
    base.run();
    long between = System.nanoTime();
    other.run();
    laps.xstats += System.nanoTime() - between;
    laps.base += between - start;
    laps.laps++;
  }

  @TearDown
  public void deleteTheClasses() throws IOException {
    Folders.delete(folder);
  }

  /** 2,000 rows beside 200, through Micrometer's Prometheus registry. */
  public static class MicrometerTenfold extends ScrapeOfRows {
    @Override
    Runnable service(boolean isBase) throws IOException, ReflectiveOperationException {
      return load(ScrapedService.class, isBase ? 200 : 2000);
    }
  }

  /** The same through the collector. */
  public static class CollectorTenfold extends ScrapeOfRows {
    @Override
    Runnable service(boolean isBase) throws IOException, ReflectiveOperationException {
      return load(CollectedService.class, isBase ? 200 : 2000, false);
    }
  }

  /** 2,000 rows through the collector, beside the client's own metrics. */
  public static class CollectorOrClient extends ScrapeOfRows {
    @Override
    Runnable service(boolean isBase) throws IOException, ReflectiveOperationException {
      return load(CollectedService.class, 2000, isBase);
    }
  }
}
