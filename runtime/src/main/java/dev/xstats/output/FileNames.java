package dev.xstats.output;

import dev.xstats.config.Job;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** Turns the names that users give into this process's own paths. */
final class FileNames {
  static final String GZIP = ".gz";
  static final boolean IS_WINDOWS = File.separatorChar == '\\';

  private FileNames() {}

  /** Fills in {@code %} and {@code {pid}}, and keeps ranks apart where there is no {@code %}. */
  static Path expand(String pattern, Job job, long pid) {
    Path path =
        Path.of(
            pattern
                .replace("%", Integer.toString(job.rank()))
                .replace("{pid}", Long.toString(pid)));
    boolean needsRank = job.size() > 1 && !pattern.contains("%") && !isDevice(path);
    return needsRank ? beforeExtension(path, "." + job.rank()) : path;
  }

  /** Whether the path is a device or a pipe, which cannot be locked, emptied or renamed. */
  static boolean isDevice(Path path) {
    return path.startsWith("/dev/fd")
        || (Files.exists(path) && !Files.isRegularFile(path) && !Files.isDirectory(path));
  }

  /** {@code a.txt.gz} with {@code .1} gives {@code a.1.txt.gz}. */
  static Path beforeExtension(Path path, String insert) {
    String name = String.valueOf(path.getFileName());
    int end = hasExtension(path, GZIP) ? name.length() - GZIP.length() : name.length();
    int dot = name.lastIndexOf('.', end - 1);
    int at = dot > 0 ? dot : end;
    return path.resolveSibling(name.substring(0, at) + insert + name.substring(at));
  }

  /** Whether the name picks the format with this extension, compressed or not. */
  static boolean picks(String name, String extension) {
    String lower = name.toLowerCase(Locale.ROOT);
    return lower.endsWith(extension) || lower.endsWith(extension + GZIP);
  }

  static boolean hasExtension(Path path, String extension) {
    return path.toString().toLowerCase(Locale.ROOT).endsWith(extension);
  }
}
