package dev.xstats.benchmarks;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.runner.IterationType;

/** Whole runs of javac on 1,000 classes, of which every twentieth has rows and probes. */
@State(Scope.Benchmark)
public class Compiling {
  private static final int CLASSES = 1000;
  private static final int CLASSES_A_PACKAGE = 100;
  private static final int CLASSES_A_PROBED_ONE = 20;

  /**
   * A class's source. Its arguments are the package's number, the class's, and the probes or
   * nothing.
   */
  private static final String SOURCE =
      """
      package p%1$d;

      import java.util.*;

      public class C%2$d {
        private final Map<String, List<Integer>> sizes = new HashMap<>();

        %3$s public int add(String key, %4$s int size) {
          sizes.computeIfAbsent(key, unused -> new ArrayList<>()).add(size);
          %5$s
          return sizes.size();
        }

        public long total() {
          long total = 0;
          for (List<Integer> each : sizes.values()) {
            for (int size : each) {
              total += Math.max(size, add("seen", 0));
            }
          }
          return total;
        }

        @Override
        public String toString() {
          return "C%2$d of " + sizes.keySet() + ", " + total();
        }
      }
      """;

  private Path folder = Path.of("");

  /** The nanoseconds that each variant took in an iteration, and how often each ran. */
  @AuxCounters(AuxCounters.Type.EVENTS)
  @State(Scope.Thread)
  public static class Laps {
    public long laps;
    public long baseWithoutWeaving;
    public long baseWithoutProcessing;
    public long woven;
    public long wovenATenthOfTenTimesTheClasses;
  }

  @Setup
  public void writeTheSources() throws IOException, InterruptedException {
    folder = Files.createTempDirectory("xstats-compiling");
    List<String> files = new ArrayList<>();
    for (int i = 0; i < 10 * CLASSES; i++) {
      files.add(write(i));
    }
    Files.write(folder.resolve("large"), files);
    Files.write(folder.resolve("small"), files.subList(0, CLASSES));
    javac("-proc:only", "-s", "generated", "@small");
    try (Stream<Path> generated = Files.walk(folder.resolve("generated"))) {
      Files.write(
          folder.resolve("tables"),
          generated
              .filter(Files::isRegularFile)
              .map(file -> folder.relativize(file).toString())
              .toList());
    }
  }

  private String write(int number) throws IOException {
    boolean probed = number % CLASSES_A_PROBED_ONE == 0;
    String name = "src/p" + number / CLASSES_A_PACKAGE + "/C" + number + ".java";
    Files.createDirectories(folder.resolve(name).resolveSibling(""));
    Files.writeString(
        folder.resolve(name),
        SOURCE.formatted(
            number / CLASSES_A_PACKAGE,
            number,
            probed ? "@dev.xstats.annotations.CallerLine @dev.xstats.annotations.TimeVal" : "",
            probed ? "@dev.xstats.annotations.IntVal" : "",
            probed ? "dev.xstats.Trace.printf('G', \"%s has %d\", key, size);" : ""));
    return name;
  }

  @TearDown
  public void deleteTheSources() throws IOException {
    Folders.delete(folder);
  }

  /** Each run is a new JVM, so there is nothing to warm up. */
  @Benchmark
  public void inTurn(Laps laps, IterationParams iteration)
      throws IOException, InterruptedException {
    if (iteration.getType() == IterationType.MEASUREMENT) {
      laps.baseWithoutProcessing += javac("-proc:none", "@small", "@tables");
      laps.baseWithoutWeaving += javac("-Axstats.weave=false", "@small");
      laps.woven += javac("@small");
      laps.wovenATenthOfTenTimesTheClasses += javac("@large") / 10;
      laps.laps++;
    }
  }

  private long javac(String... arguments) throws IOException, InterruptedException {
    Path classes = Files.createDirectory(folder.resolve("classes"));
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "javac").toString());
    command.addAll(List.of("-cp", jar("runtime") + File.pathSeparator + jar("annotations")));
    if (!arguments[0].equals("-proc:none")) {
      command.addAll(List.of("-processorpath", jar("processor")));
    }
    command.addAll(List.of("-d", "classes"));
    command.addAll(List.of(arguments));
    File log = folder.resolve("log").toFile();
    ProcessBuilder javac =
        new ProcessBuilder(command).directory(folder.toFile()).redirectError(log);
    long start = System.nanoTime();
    if (javac.start().waitFor() != 0) {
      throw new IllegalStateException(
          Files.readString(log.toPath()) + "Run this from the root of a built checkout");
    }
    long nanos = System.nanoTime() - start;
    Folders.delete(classes);
    return nanos;
  }

  static String jar(String module) {
    return Path.of(module, "target", "xstats-" + module + "-0.1.0.jar").toAbsolutePath().toString();
  }
}
