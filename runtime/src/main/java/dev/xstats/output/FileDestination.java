package dev.xstats.output;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A regular file that this writer owns until it closes it. Each write either appends to the file or
 * replaces it.
 */
final class FileDestination implements Destination {
  private final Path path;
  private final boolean writesReplace;

  /** Null once the file is closed. */
  @GuardedBy("this")
  private @Nullable FileClaim claim;

  /** The length of the file after the last append that succeeded. */
  @GuardedBy("this")
  private long wholeBytes;

  private FileDestination(Path path, FileClaim claim, boolean writesReplace) {
    this.path = path;
    this.claim = claim;
    this.writesReplace = writesReplace;
  }

  /** Claims and empties a file that writes append to; null if another live writer holds it. */
  static @Nullable Destination appending(Path path) throws IOException {
    return open(path, null);
  }

  /**
   * Claims a file that each write replaces, and writes {@code first} to it; null if another live
   * writer holds it. A pipe or device gets nothing yet, and then one write after another.
   */
  static @Nullable Destination replacing(Path path, byte[] first) throws IOException {
    return open(path, first);
  }

  private static @Nullable Destination open(Path path, byte @Nullable [] first) throws IOException {
    if (FileNames.isDevice(path)) {
      return new DeviceDestination(path);
    }
    FileClaim claim = FileClaim.take(path);
    if (claim == null) {
      return null;
    }
    boolean isOpen = false;
    try {
      FileDestination file = new FileDestination(path, claim, first != null);
      if (first != null) {
        file.write(first, 0, first.length);
      } else {
        claim.emptied();
      }
      isOpen = true;
      return file;
    } finally {
      if (!isOpen) {
        claim.close();
      }
    }
  }

  @Override
  public String label() {
    return path.toString();
  }

  @Override
  public boolean mayBlock() {
    return false;
  }

  @Override
  public synchronized void write(byte[] bytes, int offset, int length) throws IOException {
    if (writesReplace) {
      replace(out -> Gzip.write(path, out, bytes, offset, length));
    } else if (claim != null) {
      append(claim.stream(), bytes, offset, length);
    } else {
      try (FileClaim late = FileClaim.withoutSibling(path)) {
        Gzip.write(path, late.stream(), bytes, offset, length);
      }
    }
  }

  @GuardedBy("this")
  private void append(FileOutputStream file, byte[] bytes, int offset, int length)
      throws IOException {
    try {
      wholeBytes += Gzip.write(path, file, bytes, offset, length);
    } catch (IOException e) {
      // A disk that fills takes part of a write. Without that part, the count of drops is exact.
      FileClaim.truncate(file, wholeBytes);
      throw e;
    }
  }

  /** Replaces the file's contents. A file that has been closed is claimed again meanwhile. */
  synchronized void replace(FileClaim.Content content) throws IOException {
    if (claim != null) {
      claim.replace(content);
      return;
    }
    try (FileClaim late = FileClaim.take(path)) {
      if (late == null) {
        throw FileClaim.heldByAnother();
      }
      late.replace(content);
    }
  }

  @Override
  public synchronized void close() throws IOException {
    FileClaim held = claim;
    claim = null;
    if (held != null) {
      held.close();
    }
  }
}
