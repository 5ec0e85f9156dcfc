package dev.xstats.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.xstats.text.Warnings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Where reports go. A report that cannot go to its file goes to stderr, after one warning. */
public final class ReportOutput {
  private final Set<Destination> destinations = new LinkedHashSet<>();

  /** Adds the destination with this name; {@code setting} is what named it. */
  public synchronized void open(Destinations opener, String setting, String name) {
    try {
      destinations.add(opener.open(name));
    } catch (IOException e) {
      warnOfFallback(setting + " " + name, e);
      destinations.add(Console.STDERR);
    }
  }

  /** Writes to every destination. */
  public synchronized void write(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    boolean toStderr = destinations.contains(Console.STDERR);
    for (Destination destination : List.copyOf(destinations)) {
      try {
        if (destination != Console.STDERR) {
          destination.write(bytes, bytes.length);
        }
      } catch (IOException e) {
        warnOfFallback(destination.label(), e);
        destinations.remove(destination);
        destinations.add(Console.STDERR);
        toStderr = true;
      }
    }
    if (toStderr) {
      writeToStderr(text);
    }
  }

  /** Writes one report to a file of its own. */
  public static void writeOnce(Destinations opener, Path path, String text) {
    try {
      opener.writeOnce(path, text.getBytes(UTF_8));
    } catch (IOException e) {
      warnOfFallback(path.toString(), e);
      writeToStderr(text);
    }
  }

  /** Writes to stderr. */
  public static void writeToStderr(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    try {
      Console.STDERR.write(bytes, bytes.length);
    } catch (IOException stderrIsBroken) {
      // There is nowhere left to write.
    }
  }

  private static void warnOfFallback(String name, IOException cause) {
    Warnings.warn("cannot write " + name + " (" + cause + "); writing to stderr instead");
  }
}
