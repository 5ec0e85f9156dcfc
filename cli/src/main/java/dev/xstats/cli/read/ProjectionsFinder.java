package dev.xstats.cli.read;

import dev.xstats.cli.model.BadInputException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the files of a Projections set by their names. */
final class ProjectionsFinder {
  private static final Pattern DECLARATIONS = Pattern.compile("(?is)(.*)(?<!\\.sum)\\.sts(\\.gz)?");
  private static final Pattern LOG = Pattern.compile("(?is)(.*)\\.(\\d{1,9})\\.log(\\.gz)?");
  private static final Pattern LOG_FOLDER = Pattern.compile("(?s)(.*)\\.projdir\\.\\d+");
  private static final Pattern OTHER = Pattern.compile("(?is).*\\.(projrc|logold(\\.gz)?)");

  private static final Pattern SUMMARY = Pattern.compile("(?is).*\\.(sum\\.sts|sumd?)(\\.gz)?");

  private ProjectionsFinder() {}

  /** Refuses files if one is of a set in summary mode. */
  static void refuseSummaries(List<Path> files) {
    for (Path file : files) {
      if (isSummary(file)) {
        throw new BadInputException(
            file
                + ": a Projections set in summary mode has totals and no events; link the program with -tracemode projections");
      }
    }
  }

  static boolean isDeclarations(Path file) {
    return match(DECLARATIONS, file) != null && !Files.isDirectory(file);
  }

  /** Whether the name is that of any file of a set, as a shell's {@code *} would give it. */
  static boolean isOfASet(Path file) {
    return isDeclarations(file)
        || match(LOG, file) != null
        || match(OTHER, file) != null
        || match(LOG_FOLDER, file) != null;
  }

  /**
   * Whether the file belongs to a set whose {@code .sts} file exists: a log such as gc.0.log has
   * the same form of name.
   */
  static boolean hasDeclarations(Path file) {
    try {
      return isOfASet(file) && !of(List.of(file)).files().isEmpty();
    } catch (BadInputException noDeclarations) {
      return false;
    }
  }

  /** The whole set if its declarations are among the files; else the logs among them. */
  static ProjectionsSet of(List<Path> files) {
    List<Path> sets = files.stream().filter(ProjectionsFinder::isDeclarations).distinct().toList();
    if (sets.size() > 1) {
      throw twoSets(sets.get(0), sets.get(1));
    }
    if (sets.size() == 1) {
      Path sts = sets.get(0);
      return new ProjectionsSet(new InputFile(sts), logsBeside(sts));
    }
    NavigableMap<Integer, InputFile> logs = new TreeMap<>();
    Path sts = null;
    for (Path file : files) {
      Matcher log = match(LOG, file);
      if (log != null) {
        Path own = declarationsOf(file, log.group(1));
        if (sts != null && !sts.equals(own)) {
          throw twoSets(sts, own);
        }
        sts = own;
        add(logs, log, file);
      }
    }
    if (sts == null) {
      throw new BadInputException(files.get(0) + ": name the set's .sts file, or its folder");
    }
    return new ProjectionsSet(new InputFile(sts), logs);
  }

  static int processorOf(Path log) {
    return Integer.parseInt(Objects.requireNonNull(match(LOG, log)).group(2));
  }

  private static BadInputException twoSets(Path one, Path other) {
    return new BadInputException(one + " and " + other + " are two sets; name one at a time");
  }

  private static Path declarationsOf(Path log, String name) {
    Path folder = log.getParent();
    Path beside = folder != null && match(LOG_FOLDER, folder) != null ? folder : log;
    Path sts = beside.resolveSibling(name + ".sts");
    if (!Files.exists(sts)) {
      throw new BadInputException(log + ": a Projections log needs " + sts + ", which is missing");
    }
    return sts;
  }

  private static NavigableMap<Integer, InputFile> logsBeside(Path sts) {
    String name = Objects.requireNonNull(match(DECLARATIONS, sts)).group(1);
    NavigableMap<Integer, InputFile> logs = new TreeMap<>();
    for (Path entry : Inputs.entries(Objects.requireNonNullElse(sts.getParent(), Path.of("")))) {
      Matcher folder = match(LOG_FOLDER, entry);
      boolean holdsLogs =
          folder != null && folder.group(1).equals(name) && Files.isDirectory(entry);
      for (Path file : holdsLogs ? Inputs.entries(entry) : List.of(entry)) {
        Matcher log = match(LOG, file);
        if (log != null && log.group(1).equals(name)) {
          add(logs, log, file);
        }
      }
    }
    return logs;
  }

  private static void add(NavigableMap<Integer, InputFile> logs, Matcher name, Path file) {
    InputFile other = logs.put(Integer.valueOf(name.group(2)), new InputFile(file));
    if (other != null && !other.path().equals(file)) {
      throw new BadInputException(
          other + " and " + file + " are logs of the same processor; remove one");
    }
  }

  private static @Nullable Matcher match(Pattern pattern, Path file) {
    Matcher matcher = pattern.matcher(Inputs.name(file));
    return matcher.matches() ? matcher : null;
  }

  static boolean isSummary(Path file) {
    return match(SUMMARY, file) != null;
  }
}
