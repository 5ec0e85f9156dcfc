package dev.xstats.cli.read;

import dev.xstats.cli.model.Notices;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The lines of a file that were skipped. The first few are named, and the rest counted. */
final class BadLines {
  private static final int NAMED = 5;

  private final InputFile file;
  private final List<String> first = new ArrayList<>();
  private long count;

  BadLines(InputFile file) {
    this.file = file;
  }

  /** Notes a line's problem, if it has one. */
  void add(long line, @Nullable String problem) {
    if (problem != null && ++count <= NAMED) {
      first.add(file + ":" + line + ": skipped: " + problem);
    }
  }

  void report(Notices notices) {
    first.forEach(notices::add);
    if (count > NAMED) {
      notices.add(file + ": skipped " + count + " unreadable lines in all");
    }
  }
}
