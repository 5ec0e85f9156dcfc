package dev.xstats.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.xstats.config.Rotation;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * A regular file that this writer owns until it closes it. Each write either appends to the file or
 * replaces it.
 */
final class FileDestination implements Destination {
  private final Path path;
  private final boolean writesReplace;
  private final Rotation rotation;

  /** The text that begins a piece after the first, by its number. */
  private final LongFunction<String> head;

  @GuardedBy("this")
  private long piece = 1;

  /** How much of {@link #wholeBytes} is the head; -1 while the head is due. */
  @GuardedBy("this")
  private long headBytes;

  /** Null once the file is closed. */
  @GuardedBy("this")
  private @Nullable FileClaim claim;

  /** The length of the file after the last append that succeeded. */
  @GuardedBy("this")
  private long wholeBytes;

  private FileDestination(
      Path path,
      FileClaim claim,
      boolean writesReplace,
      Rotation rotation,
      LongFunction<String> head) {
    this.rotation = rotation;
    this.head = head;
    this.path = path;
    this.claim = claim;
    this.writesReplace = writesReplace;
  }

  /** Claims and empties a file that writes append to; null if another live writer holds it. */
  static @Nullable Destination appending(Path path) throws IOException {
    return appending(path, Rotation.NONE, piece -> "");
  }

  /** Does {@link #appending(Path)} for a file that is written in pieces. */
  static @Nullable Destination appending(Path path, Rotation rotation, LongFunction<String> head)
      throws IOException {
    return open(path, null, rotation, head);
  }

  /**
   * Claims a file that each write replaces, and writes {@code first} to it; null if another live
   * writer holds it. A pipe or device gets nothing yet, and then one write after another.
   */
  static @Nullable Destination replacing(Path path, byte[] first) throws IOException {
    return open(path, first, Rotation.NONE, piece -> "");
  }

  private static @Nullable Destination open(
      Path path, byte @Nullable [] first, Rotation rotation, LongFunction<String> head)
      throws IOException {
    if (FileNames.isDevice(path)) {
      return new DeviceDestination(path);
    }
    FileClaim claim = FileClaim.take(path);
    if (claim == null) {
      return null;
    }
    boolean isOpen = false;
    try {
      FileDestination file = new FileDestination(path, claim, first != null, rotation, head);
      if (first != null) {
        file.write(first, 0, first.length);
      } else {
        claim.emptied();
        if (file.isRotated()) {
          claim.pieces().delete(1, Long.MAX_VALUE);
        }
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
  public boolean isRotated() {
    return rotation.bytes() > 0;
  }

  @Override
  public int batchBytes() {
    return isRotated()
        ? (int) Math.min(rotation.bytes() / 8, Integer.MAX_VALUE)
        : Integer.MAX_VALUE;
  }

  @Override
  public synchronized long pieceToWrite() throws IOException {
    FileClaim held = claim;
    if (held == null || writesReplace) {
      return piece;
    }
    if (path.toFile().length() < wholeBytes && held.followRotation(wholeBytes)) {
      startPiece(path.toFile().length());
    } else if (isRotated()
        && wholeBytes > Math.max(headBytes, rotation.bytes() - 2L * batchBytes())) {
      // The oldest goes first, which makes room on a disk that is full.
      held.pieces().delete(1, piece + 1 - rotation.count());
      held.moveAside(rotation.count() > 1 ? held.pieces().path(piece) : null);
      startPiece(0);
    }
    if (headBytes < 0) {
      byte[] text = head.apply(piece).getBytes(UTF_8);
      if (text.length > 0) {
        append(held.stream(), text, 0, text.length);
      }
      headBytes = wholeBytes;
    }
    return piece;
  }

  @GuardedBy("this")
  private void startPiece(long bytes) {
    piece++;
    wholeBytes = bytes;
    headBytes = -1;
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
