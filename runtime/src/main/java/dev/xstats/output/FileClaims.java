package dev.xstats.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Function;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/** Takes a file for one writer. */
final class FileClaims {
  /** A byte past any real file: where locks are mandatory, readers are not kept out. */
  private static final long LOCKED_BYTE = Long.MAX_VALUE - 1;

  private static final int BANNER_BYTES = 2048;

  /** How far a process's reported start may be off. */
  private static final Duration CLOCK_SLACK = Duration.ofSeconds(2);

  private FileClaims() {}

  /** Opens and empties the file, or returns null if another live writer holds it. */
  static @Nullable FileOutputStream claim(Path path) throws IOException {
    makeFolderOf(path);
    if (namesALiveWriter(path, FileClaims::anotherProcessInBanner)) {
      return null;
    }
    FileOutputStream file = new FileOutputStream(path.toFile(), true);
    boolean claimed = false;
    try {
      if (lock(file)) {
        truncate(file, 0);
        claimed = true;
      }
      return claimed ? file : null;
    } finally {
      if (!claimed) {
        file.close();
      }
    }
  }

  static void makeFolderOf(Path path) throws IOException {
    Path folder = path.toAbsolutePath().getParent();
    if (folder != null && !Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
  }

  private static Optional<ProcessHandle> anotherProcessInBanner(String start) {
    return Banner.processOnThisHost(start)
        .filter(process -> !process.equals(ProcessHandle.current()));
  }

  /**
   * A lock is not enough: POSIX drops it when its process closes any descriptor of the file.
   *
   * @param writerOf finds the process that the start of the file names
   */
  static boolean namesALiveWriter(Path path, Function<String, Optional<ProcessHandle>> writerOf) {
    try (InputStream file = new FileInputStream(path.toFile());
        InputStream in =
            FileNames.hasExtension(path, FileNames.GZIP) ? new GZIPInputStream(file) : file) {
      Instant written = Files.getLastModifiedTime(path).toInstant().plus(CLOCK_SLACK);
      return writerOf
          .apply(new String(in.readNBytes(BANNER_BYTES), UTF_8))
          // One that started later has only inherited the number.
          .flatMap(process -> process.info().startInstant())
          .filter(written::isAfter)
          .isPresent();
    } catch (IOException absentOrNotOurs) {
      return false;
    }
  }

  static boolean lock(FileOutputStream file) {
    try {
      return file.getChannel().tryLock(LOCKED_BYTE, 1, false) != null;
    } catch (OverlappingFileLockException anotherRuntimeInThisJvm) {
      return false;
    } catch (IOException fileSystemHasNoLocks) {
      return true;
    }
  }

  /** Cuts the file, which an interrupted thread could not do through its channel. */
  static void truncate(FileOutputStream file, long size) throws IOException {
    boolean interrupted = Thread.interrupted();
    try {
      file.getChannel().truncate(size);
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
