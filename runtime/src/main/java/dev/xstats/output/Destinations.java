package dev.xstats.output;

import dev.xstats.config.Job;
import dev.xstats.host.ThisProcess;
import dev.xstats.host.Warnings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Opens destinations by the names that users give, so that two writers never share a file. */
final class Destinations {
  private static final int OTHER_NAMES_TO_TRY = 1000;

  /** Opens a path for one writer, or returns null if another live writer holds it. */
  @FunctionalInterface
  interface Opener {
    @Nullable Destination open(Path path) throws IOException;
  }

  private final Job job;
  private final Map<Path, Destination> held = new HashMap<>();

  Destinations(Job job) {
    this.job = job;
  }

  /**
   * Opens {@code stdout}, {@code stderr}, {@code -} or a path, to keep. Names of one file give one
   * destination.
   */
  Destination open(String name, Opener opener) throws IOException {
    Destination destination = find(name);
    if (destination == null) {
      Path path = expand(name);
      destination = take(path, opener);
      held.put(path, destination);
    }
    return destination;
  }

  /** The stream, or the file that is being kept, with this name; null if there is none. */
  @Nullable Destination find(String name) throws IOException {
    Console console = Console.named(name);
    return console != null ? console : findHeld(expand(name));
  }

  /** Opens a file that is not being kept, for the caller to close. */
  Destination openOnce(String name, Opener opener) throws IOException {
    return take(expand(name), opener);
  }

  private Path expand(String name) throws IOException {
    try {
      return FileNames.expand(name, job, ThisProcess.pid());
    } catch (InvalidPathException e) {
      throw new IOException(e.getReason(), e);
    }
  }

  private @Nullable Destination findHeld(Path path) {
    for (Map.Entry<Path, Destination> entry : held.entrySet()) {
      try {
        if (Files.isSameFile(path, entry.getKey())) {
          return entry.getValue();
        }
      } catch (IOException oneDoesNotExist) {
        // Then they are not one file.
      }
    }
    return null;
  }

  private static Destination take(Path wanted, Opener opener) throws IOException {
    Destination destination = opener.open(wanted);
    for (int attempt = 1; destination == null; attempt++) {
      if (attempt > OTHER_NAMES_TO_TRY) {
        throw new IOException("other writers hold it and every name that was tried beside it");
      }
      String tag = "-pid" + ThisProcess.pid() + (attempt == 1 ? "" : "-" + attempt);
      Path other = FileNames.beforeExtension(wanted, tag);
      destination = opener.open(other);
      if (destination != null) {
        Warnings.warn(wanted + " is in use by another writer; this one writes to " + other);
      }
    }
    return destination;
  }

  /** The files that are being kept. */
  List<Destination> held() {
    return List.copyOf(held.values());
  }
}
