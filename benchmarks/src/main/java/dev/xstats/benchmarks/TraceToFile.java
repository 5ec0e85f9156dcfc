package dev.xstats.benchmarks;

import static org.apache.logging.log4j.util.Unbox.box;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;
import org.apache.logging.log4j.core.config.Configurator;
import org.apache.logging.log4j.core.config.builder.api.ConfigurationBuilderFactory;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * Lines of the same content to a file, sustained: no library may drop one, and an iteration writes
 * many times what the buffers hold, so each runs at the rate of its writer.
 */
public class TraceToFile {
  private static final String ASYNC_LOGGERS =
      "-Dlog4j2.contextSelector=org.apache.logging.log4j.core.async.AsyncLoggerContextSelector";

  /** XStats with a trace file, whose lines are counted afterwards. */
  @State(Scope.Benchmark)
  public static class TraceFile {
    private Path file = Path.of("");

    @Setup
    public void open() throws IOException {
      file = Files.createTempFile("xstats-benchmark", ".txt");
      System.setProperty("xstats.tracefile", file.toString());
      TotalsCheck.countWith(new PutLines(file));
    }

    @TearDown
    public void delete() {
      // The last check of the totals reads the file after this tear-down.
      file.toFile().deleteOnExit();
    }
  }

  /** Log4j's garbage-free file appender, buffered, with a garbage-free pattern. */
  @State(Scope.Benchmark)
  public static class LogFile {
    private Path file = Path.of("");
    private Logger logger = LogManager.getRootLogger();

    @Setup
    public void open() throws IOException {
      file = Files.createTempFile("log4j-benchmark", ".txt");
      var builder = ConfigurationBuilderFactory.newConfigurationBuilder();
      builder.add(
          builder
              .newAppender("file", "RandomAccessFile")
              .addAttribute("fileName", file.toString())
              .addAttribute("immediateFlush", false)
              .add(
                  builder
                      .newLayout("PatternLayout")
                      .addAttribute("pattern", "0(%T) %N> [Client.java:12] (X) %m%n")));
      builder.add(
          builder
              .newRootLogger(Level.INFO)
              .addAttribute("includeLocation", false)
              .add(builder.newAppenderRef("file")));
      Configurator.reconfigure(builder.build());
      logger = LogManager.getLogger("benchmark");
    }

    void log(long size) {
      logger.info("PUT: sz = {},  node = {}", box(size), box(3));
    }

    @TearDown
    public void delete() throws IOException {
      LogManager.shutdown();
      long bytes = Files.size(file);
      Files.delete(file);
      if (bytes == 0) {
        throw new IllegalStateException("Log4j wrote nothing");
      }
    }
  }

  @Benchmark
  public void xstats(TraceFile file, ThreadWithSourceLine thread) {
    TracedStats.recordPut(thread.nextValue(), 3);
  }

  @Benchmark
  public void xstatsPrintf(TraceFile file, ThreadWithSourceLine thread) {
    TracedStats.trace('X', "PUT: sz = %d,  node = %d", thread.nextValue(), 3);
  }

  @Benchmark
  public void log4j(LogFile file, PerThread thread) {
    file.log(thread.nextValue());
  }

  @Benchmark
  @Fork(jvmArgsPrepend = ASYNC_LOGGERS)
  public void log4jAsync(LogFile file, PerThread thread) {
    file.log(thread.nextValue());
  }
}
