package dev.xstats.it.support;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A program to run in a folder, with none of this process's XStats or launcher settings. */
public final class Command {
  private static final Duration LIMIT = Duration.ofMinutes(4);
  private static final Pattern INHERITED_SETTING =
      Pattern.compile(
          "(XSTATS|OMPI|PMI|PMIX|SLURM)_.*|JAVA_TOOL_OPTIONS|_JAVA_OPTIONS|JDK_JAVA_OPTIONS|CLASSPATH");

  private final ProcessBuilder builder;
  private final Path out;
  private final Path err;

  /** Arguments may be lists, and are turned into text. */
  public Command(Path folder, Object... arguments) {
    List<String> words = words(arguments);
    try {
      out = Files.createTempFile("xstats-it", ".out");
      err = Files.createTempFile("xstats-it", ".err");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    builder =
        new ProcessBuilder(words)
            .directory(folder.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile());
    builder.environment().keySet().removeIf(name -> INHERITED_SETTING.matcher(name).matches());
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
  }

  /** The text of each argument, with lists replaced by their elements. */
  static List<String> words(Object... arguments) {
    List<String> words = new ArrayList<>();
    flatten(Arrays.asList(arguments), words);
    return words;
  }

  private static void flatten(List<?> arguments, List<String> words) {
    for (Object argument : arguments) {
      if (argument instanceof List<?> list) {
        flatten(list, words);
      } else {
        words.add(argument.toString());
      }
    }
  }

  /** Sets a variable. */
  public Command env(String name, Object value) {
    builder.environment().put(name, value.toString());
    return this;
  }

  /** Starts a program that runs until it is stopped. */
  public Server start() {
    try {
      return new Server(builder.start(), out, err);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Ends a process and its descendants, and waits until none can write to a test's folder. */
  public static void kill(ProcessHandle process) {
    List<ProcessHandle> all = Stream.concat(Stream.of(process), process.descendants()).toList();
    all.forEach(ProcessHandle::destroyForcibly);
    // An orphan that nobody reaps counts as alive for ever, though it does nothing more.
    CompletableFuture.allOf(
            all.stream().map(ProcessHandle::onExit).toArray(CompletableFuture<?>[]::new))
        .completeOnTimeout(null, 3, TimeUnit.SECONDS)
        .join();
  }

  /** Has the program read a file as its standard input. */
  public Command input(Path file) {
    builder.redirectInput(file.toFile());
    return this;
  }

  /** Runs to the end. */
  public Outcome run() {
    return run(process -> {});
  }

  /** Runs to the end, after {@code meanwhile} has had the process. */
  public Outcome run(Consumer<Process> meanwhile) {
    try {
      Process process = builder.start();
      try {
        meanwhile.accept(process);
        if (!process.waitFor(LIMIT.toSeconds(), TimeUnit.SECONDS)) {
          throw new AssertionError(builder.command() + " hangs; stderr:\n" + Files.readString(err));
        }
        return new Outcome(process.exitValue(), Files.readString(out), Files.readString(err));
      } finally {
        kill(process.toHandle());
        Files.delete(out);
        Files.delete(err);
      }
    } catch (IOException | InterruptedException e) {
      throw new AssertionError(e);
    }
  }
}
