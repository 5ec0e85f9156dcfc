package dev.xstats.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.file.Path;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import jdk.jfr.Recording;

/** A JVM of its own with a plain H2, which does what it is told a line at a time. */
final class H2Process implements AutoCloseable {
  private static final String ROUND = "round";

  final Process process;
  private final BufferedReader answers;
  private final PrintStream commands;

  H2Process(String... options) throws IOException {
    List<String> command =
        new ArrayList<>(List.of(java(), "-Xms1g", "-XX:+EnableDynamicAgentLoading"));
    command.addAll(List.of(options));
    command.addAll(
        List.of("-cp", System.getProperty("java.class.path"), H2Process.class.getName()));
    process = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    answers = process.inputReader(UTF_8);
    commands = new PrintStream(process.getOutputStream(), true, UTF_8);
  }

  static String java() {
    return Path.of(System.getProperty("java.home"), "bin", "java").toString();
  }

  /** Runs a round of {@link H2Load}, and returns its nanoseconds. */
  long round() throws IOException {
    return ask(ROUND);
  }

  /** Has JDK 25 time the methods of some classes, and returns the nanoseconds that took. */
  long startMethodTiming(List<String> classes) throws IOException {
    return ask(String.join(";", classes));
  }

  private long ask(String command) throws IOException {
    commands.println(command);
    return Long.parseLong(answers.readLine());
  }

  @Override
  public void close() {
    process.destroy();
    process.onExit().join();
  }

  public static void main(String[] args) throws IOException, SQLException {
    Driver h2 = new org.h2.Driver();
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      long start = System.nanoTime();
      if (line.equals(ROUND)) {
        H2Load.run(h2);
      } else {
        Recording recording = new Recording();
        recording.enable("jdk.MethodTiming").with("filter", line);
        recording.start();
      }
      System.out.println(System.nanoTime() - start);
    }
  }
}
