package dev.xstats.cli.command;

import dev.xstats.cli.read.LiveJvm;
import java.nio.file.Path;
import java.util.Locale;

/** The file of {@code xstats live --dump}. The command writes it, with its own user's rights. */
final class LiveDump {
  private final Path file;
  private final String lowerName;

  LiveDump(Path file) {
    this.file = file;
    this.lowerName = file.toString().toLowerCase(Locale.ROOT);
    if (!isStdout()) {
      OutputFiles.checkWritable(file);
    }
  }

  void take(LiveJvm jvm, Streams streams) throws LiveJvm.Gone {
    for (int i = 0; i < jvm.runtimes(); i++) {
      Path path = i == 0 ? file : numbered(i + 1);
      String report = jvm.dump(i, format(path));
      streams.write(isStdout() ? null : path, out -> out.write(report));
      if (i > 0 && !isStdout()) {
        streams.say("the report of the JVM's runtime " + (i + 1) + " is in " + path);
      }
    }
  }

  private boolean isStdout() {
    return OutputFiles.isStdout(file) || lowerName.equals("stdout");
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
}
