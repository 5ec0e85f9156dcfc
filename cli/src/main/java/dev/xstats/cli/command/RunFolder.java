package dev.xstats.cli.command;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The folder that {@code xstats record} leaves. */
record RunFolder(Path path) {
  private static final String COPY = "(-pid\\d+-\\d)?";
  private static final String COPY_AND_RANK = COPY + "(\\.\\d+)?";

  /** The names that a recording gives its files, under this folder. */
  private static final Pattern OURS =
      Pattern.compile(
          String.join(
              "|",
              "stats" + COPY_AND_RANK + "\\.json",
              "run" + COPY_AND_RANK + "\\.pftrace",
              "trace" + COPY_AND_RANK + "\\.txt",
              "profile" + COPY + "[/\\\\]profile(\\.\\d+){3}",
              "report\\.html"));

  Path page() {
    return path.resolve("report.html");
  }

  /**
   * Replaces the files of an earlier recording, and returns the new ones.
   *
   * @param byRuntime those of each copy of the runtime, which get the names that copies take
   */
  List<Path> replaceWith(List<List<Path>> byRuntime, long pid) throws IOException {
    try (Stream<Path> earlier = Files.walk(path.toRealPath(), 2)) {
      for (Path file : earlier.toList()) {
        if (OURS.matcher(path.toRealPath().relativize(file).toString()).matches()) {
          Files.delete(file);
        }
      }
    }
    List<Path> copies = new ArrayList<>();
    for (int runtime = 0; runtime < byRuntime.size(); runtime++) {
      String tag = runtime == 0 ? "" : "-pid" + pid + "-" + (runtime + 1);
      for (Path file : byRuntime.get(runtime)) {
        String name = file.getFileName().toString();
        String copy =
            name.startsWith("profile.")
                ? "profile" + tag + "/" + name
                : name.replaceFirst("\\.", tag + ".");
        if (OURS.matcher(copy).matches()) {
          copies.add(copy(file, path.resolve(copy)));
        }
      }
    }
    return copies;
  }

  /** By a stream, so that the copy belongs to this user. */
  private static Path copy(Path from, Path to) throws IOException {
    Files.createDirectories(to.resolveSibling(""));
    try (InputStream in = Files.newInputStream(from, NOFOLLOW_LINKS)) {
      Files.copy(in, to);
    }
    return to;
  }
}
