package dev.xstats.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.xstats.cli.command.Main;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.SplittableRandom;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** {@code xstats trace} on 1 GB of puts from 8 threads and 200 source lines, in a small heap. */
@State(Scope.Benchmark)
@Fork(jvmArgsPrepend = "-Xmx128m")
public class TraceReport {
  private static final long FILE_BYTES = 1L << 30;

  private Path file = Path.of("");

  @Setup
  public void writeTheTrace() throws IOException {
    SplittableRandom random = new SplittableRandom(1);
    StringBuilder block = new StringBuilder();
    for (int line = 0; line < 100_000; line++) {
      block.append(
          String.format(
              Locale.ROOT,
              "0(%x) 1.%06ds> [Client%d.java:%d] (P) PUT: sz = %6d,  node = %d\n",
              line / 100 % 8 + 1,
              line,
              random.nextInt(10),
              random.nextInt(20) + 1,
              random.nextInt(65_536),
              random.nextInt(4)));
    }
    file = Files.createTempFile("xstats-benchmark", ".txt");
    try (Writer out = Files.newBufferedWriter(file)) {
      out.write("0> XSTATS_TRACEMASK: PN\n");
      for (int thread = 1; thread <= 8; thread++) {
        out.write(
            "0("
                + thread
                + ") 0.000001s> (U) GASNET_TRACE_MAGIC: I am thread "
                + thread
                + " of 0 on node "
                + thread
                + " of 1 in job <XStats>\n");
      }
      for (long bytes = 0; bytes < FILE_BYTES; bytes += block.length()) {
        out.append(block);
      }
    }
  }

  @TearDown
  public void deleteTheTrace() throws IOException {
    Files.delete(file);
  }

  @Benchmark
  public long baseOfReadingLines() throws IOException {
    long characters = 0;
    try (BufferedReader in = Files.newBufferedReader(file)) {
      for (String line = in.readLine(); line != null; line = in.readLine()) {
        characters += line.length();
      }
    }
    return characters;
  }

  @Benchmark
  public void report() {
    ByteArrayOutputStream report = new ByteArrayOutputStream();
    int status = Main.run(report, System.err, "trace", file.toString());
    if (status != 0 || !report.toString(UTF_8).contains("Client9.java")) {
      throw new IllegalStateException("xstats trace failed");
    }
  }
}
