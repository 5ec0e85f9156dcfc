package dev.xstats.cli.read;

import dev.xstats.cli.model.BadInputException;
import dev.xstats.cli.model.Notices;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Expands a command's arguments: files, folders and {@code %} patterns. */
public final class Inputs {
  private static final int NAMES_IN_NOTICE = 5;

  private Inputs() {}

  /** Returns at least one file for each argument, or throws {@link BadInputException}. */
  public static List<InputFile> expand(List<String> arguments, InputKind kind, Notices notices) {
    List<InputFile> files = new ArrayList<>();
    for (String argument : arguments) {
      Path path = path(argument);
      files.addAll(Files.isDirectory(path) ? inFolder(path, kind, notices) : named(argument));
    }
    return files;
  }

  /** The files that an argument other than a folder stands for. */
  static List<InputFile> named(String argument) {
    Path path = path(argument);
    if (Files.exists(path)) {
      return List.of(new InputFile(path));
    }
    if (argument.contains("%")) {
      return byRank(argument);
    }
    throw new BadInputException(argument + ": no such file or folder");
  }

  static Path path(String argument) {
    if (argument.isEmpty()) {
      throw new BadInputException("a file name is empty");
    }
    try {
      return Path.of(argument);
    } catch (InvalidPathException e) {
      throw new BadInputException(argument + ": not a file name in this locale", e);
    }
  }

  /**
   * Expands a {@code %} pattern to every rank that has a file: one that failed to write must not
   * hide those after it.
   */
  private static List<InputFile> byRank(String pattern) {
    Path varying = path(pattern.substring(0, pattern.indexOf('%') + 1));
    Path folder = Objects.requireNonNullElse(varying.getParent(), Path.of("."));
    String name = path(pattern).getName(varying.getNameCount() - 1).toString();
    Pattern names =
        Pattern.compile(
            Stream.of(name.split("%", -1))
                .map(Pattern::quote)
                .collect(Collectors.joining("(\\d{1,9})")));
    List<InputFile> files =
        (Files.isDirectory(folder) ? entries(folder) : List.<Path>of())
            .stream()
                .map(entry -> names.matcher(name(entry)))
                .filter(Matcher::matches)
                .map(match -> Integer.valueOf(match.group(1)))
                .sorted()
                .distinct()
                .map(rank -> path(pattern.replace("%", rank.toString())))
                .filter(Files::isRegularFile)
                .map(InputFile::new)
                .toList();
    if (files.isEmpty()) {
      throw new BadInputException(
          pattern + ": no file matches; the first would be " + pattern.replace("%", "0"));
    }
    return files;
  }

  private static List<InputFile> inFolder(Path folder, InputKind kind, Notices notices) {
    List<InputFile> files = new ArrayList<>();
    List<String> others = new ArrayList<>();
    for (Path entry : entries(folder)) {
      InputFile file = new InputFile(entry);
      if (Files.isRegularFile(entry) && kind.recognizes(file)) {
        files.add(file);
      } else if (!RunFile.isOfARun(entry)) {
        others.add(shortName(entry));
      }
    }
    if (!others.isEmpty()) {
      notices.add(folder + ": passed over, as not " + kind.plural() + ": " + firstFew(others));
    }
    if (files.isEmpty()) {
      throw new BadInputException(folder + ": no " + kind.plural() + " in this folder");
    }
    return files;
  }

  /** What a folder holds, apart from the hidden lock files of writers that are still running. */
  static List<Path> entries(Path folder) {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.filter(entry -> !isLockFile(entry)).sorted().toList();
    } catch (IOException e) {
      throw IoErrors.at(folder, e);
    } catch (UncheckedIOException e) {
      throw IoErrors.at(folder, Objects.requireNonNull(e.getCause()));
    }
  }

  static String name(Path path) {
    return String.valueOf(path.getFileName());
  }

  private static boolean isLockFile(Path path) {
    return isHidden(path) && name(path).endsWith(".lock");
  }

  static boolean isHidden(Path path) {
    return name(path).startsWith(".");
  }

  static String shortName(Path entry) {
    return entry.getFileName() + (Files.isDirectory(entry) ? "/" : "");
  }

  static String firstFew(List<String> names) {
    int shown = Math.min(names.size(), NAMES_IN_NOTICE);
    String list = String.join(", ", names.subList(0, shown));
    return shown == names.size() ? list : list + " and " + (names.size() - shown) + " more";
  }
}
