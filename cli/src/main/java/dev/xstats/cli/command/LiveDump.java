package dev.xstats.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.xstats.cli.model.BadInputException;
import dev.xstats.cli.read.IoErrors;
import dev.xstats.cli.read.LiveJvm;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.zip.GZIPOutputStream;

/** The file of {@code xstats live --dump}. The command writes it, with its own user's rights. */
final class LiveDump {
  private final Path file;
  private final String lowerName;

  /** Checks the path now, rather than after a long watch. */
  LiveDump(Path file) {
    this.file = file;
    this.lowerName = file.toString().toLowerCase(Locale.ROOT);
    if (!isStdout()) {
      checkWritable();
    }
  }

  private void checkWritable() {
    if (Files.isDirectory(file)) {
      throw new BadInputException("cannot write " + file + ": it is a folder");
    }
    Path existing = file.toAbsolutePath();
    while (!Files.exists(existing) && existing.getParent() != null) {
      existing = existing.getParent();
    }
    if (!Files.exists(file) && !Files.isDirectory(existing)) {
      throw new BadInputException("cannot write " + file + ": " + existing + " is not a folder");
    }
    if (!Files.isWritable(existing)) {
      throw new BadInputException("cannot write " + file + ": permission denied");
    }
  }

  void take(LiveJvm jvm, Streams streams) throws LiveJvm.Gone {
    for (int i = 0; i < jvm.runtimes(); i++) {
      Path path = i == 0 ? file : numbered(i + 1);
      String report = jvm.dump(i, format(path));
      if (isStdout()) {
        streams.write(null, out -> out.write(report));
        continue;
      }
      write(path, report);
      if (i > 0) {
        streams.say("the report of the JVM's runtime " + (i + 1) + " is in " + path);
      }
    }
  }

  private boolean isStdout() {
    return lowerName.equals("-") || lowerName.equals("stdout");
  }

  private String format(Path path) {
    String name = lowerName.replaceFirst("\\.gz$", "");
    if (name.endsWith(".prom")) {
      return "prom " + path.getFileName();
    }
    return name.endsWith(".json") ? "json" : "text";
  }

  private Path numbered(int number) {
    String name = String.valueOf(file.getFileName());
    return file.resolveSibling(name.replaceFirst("(?i)(\\.[^.]*?)?(\\.gz)?$", "-" + number + "$0"));
  }

  private void write(Path path, String report) {
    try {
      Path folder = path.getParent();
      if (folder != null && !Files.isDirectory(folder)) {
        Files.createDirectories(folder);
      }
      try (OutputStream stored = Files.newOutputStream(path);
          OutputStream out = lowerName.endsWith(".gz") ? new GZIPOutputStream(stored) : stored) {
        out.write(report.getBytes(UTF_8));
      }
    } catch (IOException e) {
      throw IoErrors.at("cannot write " + path, e);
    }
  }
}
