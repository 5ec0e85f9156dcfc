package dev.xstats.event;

import dev.xstats.host.Warnings;
import dev.xstats.model.RowName;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** The rows, source files, formats, tasks and annotations' keys that events refer to by number. */
final class EventNames {
  /** Keeps a program that invents file names from filling the heap. */
  private static final int MOST_FILES = 65_536;

  private static final int LONGEST_FILE_NAME = 255;
  private static final int MOST_TASKS = 65_536;
  private static final int MOST_KEYS = 16_384;
  private static final int FILE_SLOTS = 1024;
  private static final int LINE_SLOTS = 1024;

  final NameTable<RowName> rows = new NameTable<>(Integer.MAX_VALUE);
  final NameTable<String> files = new NameTable<>(MOST_FILES);
  final NameTable<String> tasks = new NameTable<>(MOST_TASKS);
  final NameTable<String> keys = new NameTable<>(MOST_KEYS);
  final Formats formats = new Formats();
  private final AtomicBoolean warned = new AtomicBoolean();

  private record KnownFile(String name, int id) {}

  /** By hash. Threads race here harmlessly, as an entry's fields are final. */
  private final @Nullable KnownFile[] knownFiles = new KnownFile[FILE_SLOTS];

  /**
   * Files by the number of a line in them, which finds a woven probe's constant without reading the
   * string.
   */
  private final @Nullable KnownFile[] byLine = new KnownFile[LINE_SLOTS];

  @SuppressWarnings("ReferenceEquality") // An equal string is found by its hash.
  int fileId(String file, int line) {
    KnownFile known = byLine[line & (LINE_SLOTS - 1)];
    return known != null && known.name() == file ? known.id() : lookUp(file, line);
  }

  private int lookUp(String file, int line) {
    int id = byHash(file);
    if (byLine[line & (LINE_SLOTS - 1)] == null && file.length() <= LONGEST_FILE_NAME) {
      byLine[line & (LINE_SLOTS - 1)] = new KnownFile(file, id);
    }
    return id;
  }

  private int byHash(String file) {
    int slot = file.hashCode() & (FILE_SLOTS - 1);
    KnownFile known = knownFiles[slot];
    if (known != null && known.name().equals(file)) {
      return known.id();
    }
    int id = number(file);
    // The first file keeps a slot, so that two in turn do not allocate for each event.
    if (known == null && file.length() <= LONGEST_FILE_NAME) {
      knownFiles[slot] = new KnownFile(file, id);
    }
    return id;
  }

  private int number(String file) {
    int id = files.idOf(file.substring(Math.max(0, file.length() - LONGEST_FILE_NAME)));
    if (id == NameTable.NONE && warned.compareAndSet(false, true)) {
      Warnings.warn(
          "over " + MOST_FILES + " source files were named; events in others have no position");
    }
    return id;
  }

  String task(int id) {
    return id == NameTable.NONE ? "(other tasks)" : tasks.get(id);
  }
}
