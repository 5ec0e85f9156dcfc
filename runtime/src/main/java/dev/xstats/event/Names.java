package dev.xstats.event;

import dev.xstats.host.Warnings;
import dev.xstats.model.RowName;
import java.util.concurrent.atomic.AtomicBoolean;

/** The rows and source files that events refer to by number. */
final class Names {
  /** Keeps a program that invents file names from filling the heap. */
  private static final int MOST_FILES = 65_536;

  private static final int LONGEST_FILE_NAME = 255;

  final Dictionary<RowName> rows = new Dictionary<>(Integer.MAX_VALUE);
  final Dictionary<String> files = new Dictionary<>(MOST_FILES);
  private final AtomicBoolean warned = new AtomicBoolean();

  int fileId(String file) {
    int id = files.idOf(file.substring(Math.max(0, file.length() - LONGEST_FILE_NAME)));
    if (id == Dictionary.NONE && warned.compareAndSet(false, true)) {
      Warnings.warn(
          "over " + MOST_FILES + " source files were named; events in others have no position");
    }
    return id;
  }
}
