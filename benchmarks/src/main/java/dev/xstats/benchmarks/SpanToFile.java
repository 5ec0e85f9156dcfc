package dev.xstats.benchmarks;

import dev.xstats.XStats;
import dev.xstats.annotations.Profiled;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordingFile;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * Empty spans to a file, sustained: an iteration writes many times what the buffers hold, and
 * XStats may drop none. Each fork prints the bytes that a span took.
 */
public class SpanToFile {
  /** The writer competes with the JIT for a core, and so needs longer than the usual warm-up. */
  private static final int WARM_UP_SPANS = 3_000_000;

  private static void printSize(String library, long bytes, long spans) {
    System.out.printf(Locale.ROOT, "%s: %.1f bytes a span%n", library, (double) bytes / spans);
  }

  /** XStats with a timeline, whose spans are counted after each iteration. */
  @State(Scope.Benchmark)
  public static class TimelineFile {
    private Path file = Path.of("");
    private long warmUpBytes;
    private SpanEnds spans = new SpanEnds(file);

    @Setup
    public void open() throws IOException {
      file = Files.createTempFile("xstats-benchmark", ".pftrace");
      System.setProperty("xstats.timelinefile", file.toString());
      spans = new SpanEnds(file);
      TotalsCheck.countWith(spans);
      for (int i = 0; i < WARM_UP_SPANS; i++) {
        Work.woven();
        SpannedStats.stopWait(SpannedStats.startWait());
      }
      TotalsCheck.expectFromSetUp(2L * WARM_UP_SPANS);
      XStats.flush();
      warmUpBytes = Files.size(file);
    }

    @TearDown
    public void delete() throws IOException {
      XStats.flush();
      printSize("XStats", Files.size(file) - warmUpBytes, spans.getAsLong() - 2L * WARM_UP_SPANS);
      // The last check of the totals reads the file after this tear-down.
      file.toFile().deleteOnExit();
    }
  }

  /** A JFR recording that goes to disk. */
  @State(Scope.Benchmark)
  public static class JfrFile {
    private final Recording recording = new Recording();

    @Setup
    public void start() {
      recording.enable(ProfiledCall.Span.class);
      recording.setToDisk(true);
      recording.start();
    }

    @TearDown
    public void delete() throws IOException {
      Path file = Files.createTempFile("jfr-benchmark", ".jfr");
      recording.stop();
      recording.dump(file);
      recording.close();
      long spans = 0;
      try (RecordingFile events = new RecordingFile(file)) {
        for (; events.hasMoreEvents(); events.readEvent()) {
          spans++;
        }
      }
      printSize("JFR", Files.size(file), spans);
      Files.delete(file);
    }
  }

  /** The profiled work, in a class of its own so that its region is made after the settings are. */
  private static final class Work {
    @Profiled
    static void woven() {}
  }

  @Benchmark
  public void xstats(TimelineFile file) {
    Work.woven();
  }

  @Benchmark
  public void xstatsTimer(TimelineFile file) {
    SpannedStats.stopWait(SpannedStats.startWait());
  }

  @Benchmark
  public void jfrSpan(JfrFile file) {
    ProfiledCall.Span span = new ProfiledCall.Span();
    span.begin();
    span.commit();
  }
}
