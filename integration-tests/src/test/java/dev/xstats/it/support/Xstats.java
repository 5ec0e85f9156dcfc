package dev.xstats.it.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.xstats.cli.command.Main;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.stream.Stream;

/** The command line, in this JVM, which is quicker than one of its own. */
public final class Xstats {
  private Xstats() {}

  /** Runs a command. */
  public static Outcome run(Object... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status =
        Main.run(out, err, Stream.of(arguments).map(Object::toString).toArray(String[]::new));
    return new Outcome(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  /** The lines of a result, with one space between cells. */
  public static List<String> cells(String out) {
    return out.lines().map(line -> line.strip().replaceAll(" +", " ")).toList();
  }
}
