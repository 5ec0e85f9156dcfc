package dev.xstats.it.support;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A user's project in a folder of its own. */
public record Project(Path folder) {
  /** A table, as in the manual. */
  public static final String NET =
      """
      package app;

      import dev.xstats.annotations.*;

      @StatsTable
      @Total(category = 'P', kind = StatKind.INT_VAL, label = "puts")
      enum Net {
        @IntVal(category = 'P', desc = "sz") PUT,
        @TimeVal(category = 'S', desc = "waittime") WAIT,
        @Counter(category = 'A') AM_REQUEST,
        @Counter(category = 'U') ERROR
      }
      """;

  /** A program that uses {@link #NET}. */
  public static final String MAIN =
      """
      package app;

      public class Main {
        private Main() {}

        public static void main(String[] args) {
          NetStats.recordPut(8);
          NetStats.recordPut(24);
          NetStats.recordWaitNanos(1500);
          NetStats.countAmRequest(7);
          NetStats.countError();
        }
      }
      """;

  /** A program with a row on a method, which also uses {@link #NET}. It polls twice. */
  public static final String CONDUIT =
      """
      package app;

      import dev.xstats.Trace;
      import dev.xstats.annotations.*;

      final class Conduit {
        @CallerLine @Profiled(category = 'P') @Counter(category = 'P') void poll() {
          NetStats.recordPut(1);
          Trace.printf('G', "polled %d", 1);
        }

        public static void main(String[] args) {
          new Conduit().poll();
          new Conduit().poll();
        }
      }
      """;

  /** A line of the report of {@link #MAIN}. */
  public static final String PUT_LINE =
      "0>  PUT:                           2  avg/min/max/total sz = 16.000/8/24/32\n";

  /** Writes a file. */
  public Project write(String name, String text) {
    try {
      Path file = folder.resolve(name);
      Files.createDirectories(file.getParent());
      Files.writeString(file, text);
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Reads a file. */
  public String read(String name) {
    try {
      return Files.readString(folder.resolve(name));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Writes {@link #NET} and {@link #MAIN} under a source folder. */
  public Project withSources(String root) {
    return write(root + "/app/Net.java", NET).write(root + "/app/Main.java", MAIN);
  }

  /** The files under a folder, by relative name, with their bytes as Latin-1 text. */
  public Map<String, String> contents(String name) {
    Path root = folder.resolve(name);
    try (Stream<Path> files = Files.walk(root)) {
      Map<String, String> contents = new TreeMap<>();
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        contents.put(root.relativize(file).toString(), Files.readString(file, ISO_8859_1));
      }
      return contents;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The files under {@code src}. */
  public List<String> sources() {
    return contents("src").keySet().stream().map(name -> "src/" + name).toList();
  }

  /** Compiles {@code src} to {@code out} with the processor, in this JVM. */
  public Outcome javac(Object... options) {
    return javacOn(sources(), options);
  }

  /** Compiles these files to {@code out} with the processor, in this JVM. */
  public Outcome javacOn(List<String> files, Object... options) {
    return Javac.run(
        folder,
        Command.words(
            "-cp",
            Built.LIBRARIES,
            "-processorpath",
            Built.PROCESSOR,
            "-d",
            "out",
            List.of(options)),
        files);
  }

  /** Compiles these files to {@code out} with the {@code javac} command, as the manual says. */
  public Outcome javacCommand(List<String> files, Object... options) {
    return run(
        "javac",
        "-cp",
        Built.LIBRARIES,
        "-processorpath",
        Built.PROCESSOR,
        "-d",
        "out",
        List.of(options),
        files);
  }

  /** Runs {@code app.Main} with its report on stdout, and returns that. */
  public String report(String classes, Object... options) {
    return reportOf("app.Main", classes, options);
  }

  /** Runs a main class with its report on stdout, and returns that. */
  public String reportOf(String main, String classes, Object... options) {
    return run(
            "java",
            "-cp",
            Built.path(Built.LIBRARIES, classes),
            "-Dxstats.statsfile=stdout",
            List.of(options),
            main)
        .quietOut();
  }

  /** Runs a program of the JDK as a {@link QuickJvm}, unless an option tunes the JVM. */
  public Outcome run(String tool, Object... arguments) {
    List<String> words = Command.words(arguments);
    List<String> options = new ArrayList<>(QuickJvm.OPTIONS);
    if (!tool.equals("java")) {
      options.replaceAll("-J"::concat);
    } else if (QuickJvm.isTuned(words)) {
      options.clear();
    } else if (words.contains(Built.CLI.toString())) {
      options.addAll(SharedClasses.OF_CLI);
    } else if (words.get(0).equals("-cp") && words.get(1).startsWith(Built.LIBRARIES)) {
      options.addAll(SharedClasses.OF_RUNTIME);
    }
    return new Command(folder, Built.jdk(tool), options, words).run();
  }
}
