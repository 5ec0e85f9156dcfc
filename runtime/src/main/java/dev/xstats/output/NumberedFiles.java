package dev.xstats.output;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The numbered files beside one, such as {@code trace.part7.txt} beside {@code trace.txt}. */
public record NumberedFiles(Path file, String word) {
  /** The word of a piece that has been rotated. */
  public static final String PART = "part";

  /** The word of a dump of a ring. */
  public static final String DUMP = "dump";

  Path path(long number) {
    return FileNames.beforeExtension(file, "." + word + number);
  }

  /** The numbers of those that exist. */
  NavigableSet<Long> list() {
    String[] halves =
        String.valueOf(FileNames.beforeExtension(file, "." + word + "%").getFileName())
            .split("(?s)%(?=[^%]*$)", -1);
    Pattern names =
        Pattern.compile(
            Pattern.quote(halves[0])
                + "([1-9]\\d{0,17})"
                + Pattern.quote(halves[halves.length - 1]));
    NavigableSet<Long> numbers = new TreeSet<>();
    String[] all = file.toAbsolutePath().resolveSibling(".").toFile().list();
    for (String name : all == null ? new String[0] : all) {
      Matcher match = names.matcher(name);
      if (match.matches()) {
        numbers.add(Long.parseLong(match.group(1)));
      }
    }
    return numbers;
  }

  /** Deletes those whose numbers lie in a range, with both its ends. */
  void delete(long first, long last) throws IOException {
    for (long number : list()) {
      if (number >= first && number <= last) {
        Files.deleteIfExists(path(number));
      }
    }
  }
}
