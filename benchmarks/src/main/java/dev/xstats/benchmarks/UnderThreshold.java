package dev.xstats.benchmarks;

import dev.xstats.Region;
import dev.xstats.Registration;
import dev.xstats.Timeline;
import dev.xstats.XStats;
import dev.xstats.annotations.Profiled;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import jdk.jfr.Threshold;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** An empty call that is too fast to keep, and an annotation on one. */
public abstract class UnderThreshold {
  private static final String[] TEXTS = {"select 1", "select 2", "select 3", "select 4"};
  private static final Region AROUND = Region.of('H', "around");

  /** A recording with a tick, which must have counted calls and kept none. */
  abstract static class Recording {
    private Path folder = Path.of("");
    private Registration recording = () -> {};

    abstract boolean hasTimeline();

    @Setup
    public void start() throws IOException {
      folder = Files.createTempDirectory("xstats-benchmark");
      Map<String, String> settings =
          new HashMap<>(Map.of("profiledir", folder.toString(), "profiletick", "1ms"));
      if (hasTimeline()) {
        settings.putAll(Map.of("timelinefile", folder + "/run.pftrace", "slowerthan", "5ms"));
      }
      recording = XStats.startRecording(settings);
    }

    @TearDown
    public void check() throws IOException {
      recording.close();
      boolean isRight =
          Files.exists(folder.resolve("profile.0.0.0"))
              && (!hasTimeline() || Files.size(folder.resolve("run.pftrace")) < 1 << 20);
      Folders.delete(folder);
      if (!isRight) {
        throw new IllegalStateException("no call was counted, or fast ones were kept");
      }
    }
  }

  /** With no timeline. */
  @State(Scope.Benchmark)
  public static class Profile extends Recording {
    @Override
    boolean hasTimeline() {
      return false;
    }
  }

  /** With a timeline of slow calls. */
  @State(Scope.Benchmark)
  public static class SlowCalls extends Recording {
    @Override
    boolean hasTimeline() {
      return true;
    }
  }

  @Threshold("5 ms")
  static final class Call extends jdk.jfr.Event {}

  /** The flight recorder, with a threshold on its one event. */
  @State(Scope.Benchmark)
  public static class Jfr {
    private final jdk.jfr.Recording recording = new jdk.jfr.Recording();

    @Setup
    public void start() {
      recording.enable(Call.class).withThreshold(Duration.ofMillis(5));
      recording.start();
    }

    @TearDown
    public void stop() {
      recording.close();
    }
  }

  /** A call that stays open on the thread. */
  @State(Scope.Thread)
  public static class Open {
    int next;

    @Setup(Level.Iteration)
    public void begin(SlowCalls on) {
      AROUND.begin();
      Timeline.annotate('Q', "sql", "");
      // A long-lived thread's objects are old, and a store into one costs the collector most.
      System.gc();
    }

    @TearDown(Level.Iteration)
    public void end() {
      AROUND.end();
    }
  }

  /** The call. */
  public static class CallUnderThreshold extends UnderThreshold {
    @Profiled
    private static void empty() {}

    @Benchmark
    public void baseWithNoTimeline(Profile on) {
      empty();
    }

    @Benchmark
    public void withSlowCalls(SlowCalls on) {
      empty();
    }

    @Benchmark
    public void jfr(Jfr on) {
      Call event = new Call();
      event.begin();
      event.commit();
    }
  }

  /** The annotation, with another value each time. */
  public static class AnnotationNotKept extends UnderThreshold {
    @Benchmark
    public long baseOneClockRead() {
      return System.nanoTime();
    }

    @Benchmark
    public void text(Open call) {
      Timeline.annotate('Q', "sql", TEXTS[call.next++ & 3]);
    }

    @Benchmark
    public void number(Open call) {
      Timeline.annotate('Q', "sql", call.next++);
    }
  }
}
