package dev.xstats.cli.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.xstats.cli.model.TimelineRank;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Tells whether two files of one rank are of two copies of the runtime in one process. Both then
 * name that process, and one has the name that a writer takes when another is alive and holds the
 * first; a process id alone could be that of an earlier run.
 */
final class RuntimeCopies {
  private static final Pattern IN_PROFILE = Pattern.compile("<name>pid</name><value>(\\d+)<");
  private static final Pattern IN_TIMELINE = Pattern.compile("^pid (\\d+) ");

  /** A profile's attributes begin its second line. */
  private static final int HEAD_BYTES = 4096;

  private RuntimeCopies() {}

  static boolean wroteProfiles(ProfileFile one, ProfileFile other) {
    String pid = pidOf(one);
    return pid.equals(pidOf(other)) && areNamedApart(pid, folderOf(one), folderOf(other));
  }

  static boolean wroteTimelines(InputFile one, InputFile other) {
    String pid = pidOfTimeline(one);
    return pid.equals(pidOfTimeline(other)) && areNamedApart(pid, one.path(), other.path());
  }

  private static boolean areNamedApart(String pid, Path one, Path other) {
    Pattern tag = Pattern.compile("(^|-)pid" + pid + "\\b");
    return !pid.isEmpty()
        && !Inputs.name(one).equals(Inputs.name(other))
        && (tag.matcher(Inputs.name(one)).find() || tag.matcher(Inputs.name(other)).find());
  }

  private static Path folderOf(ProfileFile file) {
    Path path = file.input().path().toAbsolutePath();
    return path.resolveSibling(file.metricOfFolder().isEmpty() ? "." : "..").normalize();
  }

  private static String pidOf(ProfileFile file) {
    try (InputStream in = file.input().open(bytes -> {})) {
      return firstGroup(IN_PROFILE, new String(in.readNBytes(HEAD_BYTES), UTF_8));
    } catch (IOException e) {
      throw IoErrors.at(file, e);
    }
  }

  private static String pidOfTimeline(InputFile file) {
    try {
      TimelineRank rank = PerfettoFiles.firstRank(file);
      return rank == null ? "" : firstGroup(IN_TIMELINE, rank.description());
    } catch (EOFException e) {
      throw IoErrors.at(file, e);
    }
  }

  private static String firstGroup(Pattern pattern, String text) {
    Matcher found = pattern.matcher(text);
    return found.find() ? found.group(1) : "";
  }
}
