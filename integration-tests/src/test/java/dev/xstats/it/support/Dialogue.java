package dev.xstats.it.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A JVM with no environment, which runs beside a test and is talked to a line at a time. */
public final class Dialogue implements AutoCloseable {
  public final Process process;
  private final BufferedReader out;
  private final Path err;

  /** Starts {@code java} with these arguments. */
  public Dialogue(Path folder, Object... arguments) throws IOException {
    List<String> words = new ArrayList<>(List.of(Built.jdk("java").toString()));
    words.addAll(QuickJvm.OPTIONS);
    Stream.of(arguments).map(Object::toString).forEach(words::add);
    err = Files.createTempFile(folder, "stderr", "");
    ProcessBuilder builder =
        new ProcessBuilder(words).directory(folder.toFile()).redirectError(err.toFile());
    builder.environment().clear();
    process = builder.start();
    out = process.inputReader(UTF_8);
  }

  /** Sends a line, and returns the next one. */
  public String ask(String line) {
    new PrintStream(process.getOutputStream(), true, UTF_8).println(line);
    return await(any -> true);
  }

  /** Reads up to a line, and returns it with one space between cells. */
  public String await(Predicate<String> wanted) {
    return out.lines()
        .map(line -> line.strip().replaceAll(" +", " "))
        .filter(wanted)
        .findFirst()
        .orElseThrow(() -> new AssertionError("the process has ended; stderr:\n" + stderr()));
  }

  /** What it has written to stderr. */
  public String stderr() {
    try {
      return Files.readString(err);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Ends it in order, so that the JVM removes its files. */
  @Override
  public void close() {
    process.toHandle().destroy();
    process.onExit().join();
  }
}
