package dev.xstats.benchmarks;

import dev.xstats.agent.RecordFolder;
import dev.xstats.cli.read.RecordedJvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** What the agent and {@code xstats record} cost JVMs that take turns with plain ones. */
public final class Recorded {
  private Recorded() {}

  /** Attaches as {@code xstats record --methods 'org.h2.**'} does, and waits for the weaving. */
  private static RecordedJvm attach(H2Process h2) throws IOException, InterruptedException {
    RecordedJvm jvm =
        RecordedJvm.attach(
            h2.process.pid(),
            Map.of(
                RecordFolder.METHODS, "org.h2.**", "profiletick", "1ms", "profilethrottle", "2us"));
    while (jvm.isRecording() && jvm.status().isEmpty()) {
      Thread.sleep(2);
    }
    if (jvm.status().orElseThrow().wovenClasses() < 100) {
      throw new IllegalStateException("the agent did not weave H2");
    }
    return jvm;
  }

  private static void leave(RecordedJvm jvm) throws IOException, InterruptedException {
    try (jvm) {
      jvm.stop();
      while (jvm.isRecording()) {
        Thread.sleep(2);
      }
    }
  }

  /** Warm JVMs: two plain ones, whose difference is the noise, one recorded, and one that was. */
  @State(Scope.Benchmark)
  public static class RecordedH2 {
    private final List<H2Process> jvms = new ArrayList<>();
    private final List<RecordedJvm> recordings = new ArrayList<>();

    /** The nanoseconds that each variant took in an iteration, and how many rounds each ran. */
    @AuxCounters(AuxCounters.Type.EVENTS)
    @State(Scope.Thread)
    public static class RoundLaps {
      public long laps;
      public long basePlain;
      public long plainAgain;
      public long underRecord;
      public long afterRecord;
    }

    @Setup
    public void startAndWarmUp() throws IOException, InterruptedException {
      for (int i = 0; i < 4; i++) {
        H2Process h2 = new H2Process();
        jvms.add(h2);
        h2.round();
        if (i == 2) {
          recordings.add(attach(h2));
          run(h2, Duration.ofSeconds(20));
        } else if (i == 3) {
          RecordedJvm recording = attach(h2);
          run(h2, Duration.ofSeconds(3));
          leave(recording);
        }
        run(h2, Duration.ofSeconds(12));
      }
    }

    private static void run(H2Process h2, Duration time) throws IOException {
      for (long left = time.toNanos(); left > 0; ) {
        left -= h2.round();
      }
    }

    @Benchmark
    public void inTurn(RoundLaps laps) throws IOException {
      for (int turn = 0; turn < 6; turn++) {
        laps.basePlain += jvms.get(0).round();
        laps.plainAgain += jvms.get(1).round();
        laps.underRecord += jvms.get(2).round();
        laps.afterRecord += jvms.get(3).round();
        laps.laps++;
      }
    }

    @TearDown
    public void stop() throws IOException, InterruptedException {
      leave(recordings.get(0));
      jvms.forEach(H2Process::close);
    }
  }

  /** The time from the request until all of H2's loaded classes are woven, in a fresh JVM. */
  public static class WeavingBesideMethodTiming {
    /** The nanoseconds that each variant took in an iteration, and how often each ran. */
    @AuxCounters(AuxCounters.Type.EVENTS)
    @State(Scope.Thread)
    public static class WeavingLaps {
      public long laps;
      public long baseOfMethodTiming;
      public long attach;
    }

    @Benchmark
    public void inTurn(WeavingLaps laps) throws IOException, InterruptedException {
      Path log = Files.createTempFile("xstats-classes", ".txt");
      try (H2Process h2 = new H2Process("-Xlog:class+load:file=" + log + ":none")) {
        h2.round();
        List<String> classes =
            Files.readAllLines(log).stream()
                .map(line -> line.split(" ", -1)[0])
                .filter(name -> name.startsWith("org.h2.") && !name.contains("$$"))
                .toList();
        laps.baseOfMethodTiming += h2.startMethodTiming(classes);
      } finally {
        Files.delete(log);
      }
      try (H2Process h2 = new H2Process()) {
        h2.round();
        long start = System.nanoTime();
        RecordedJvm recording = attach(h2);
        laps.attach += System.nanoTime() - start;
        leave(recording);
      }
      laps.laps++;
    }
  }

  /** The whole life of the Spring Boot sample, which ends as soon as it has started. */
  public static class BootStart {
    /** The nanoseconds that each variant took in an iteration, and how often each ran. */
    @AuxCounters(AuxCounters.Type.EVENTS)
    @State(Scope.Thread)
    public static class StartLaps {
      public long laps;
      public long baseWithNoAgent;
      public long withTheAgent;
    }

    @Benchmark
    public void inTurn(StartLaps laps) throws IOException, InterruptedException {
      Path profile = Files.createTempDirectory("xstats-boot");
      laps.baseWithNoAgent += launch();
      laps.withTheAgent +=
          launch(
              "-javaagent:agent/target/xstats-agent-0.1.0.jar",
              "-Dxstats.profilemethods=dev.xstats.samples.boot.**",
              "-Dxstats.profiledir=" + profile);
      laps.laps++;
      Files.delete(profile.resolve("profile.0.0.0"));
      Folders.delete(profile);
    }

    private static long launch(String... options) throws IOException, InterruptedException {
      List<String> command = new ArrayList<>(List.of(H2Process.java()));
      command.addAll(List.of(options));
      command.addAll(List.of("-jar", "samples/boot/target/shop.jar", "once"));
      ProcessBuilder.Redirect nowhere = ProcessBuilder.Redirect.DISCARD;
      long start = System.nanoTime();
      if (new ProcessBuilder(command)
              .redirectOutput(nowhere)
              .redirectError(nowhere)
              .start()
              .waitFor()
          != 0) {
        throw new IllegalStateException("run this from the root of a built checkout");
      }
      return System.nanoTime() - start;
    }
  }
}
