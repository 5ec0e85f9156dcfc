package dev.xstats.output;

import java.io.ByteArrayOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * A file, pipe or device. It uses streams, not channels, since an interrupt of the writing thread
 * would close a channel. Each write to a {@code .gz} file is a gzip member of its own, so the file
 * is whole after any write.
 */
final class FileDestination implements Destination {
  private final Path path;
  private final boolean isDevice;
  private final boolean compresses;
  private @Nullable FileOutputStream out;
  private boolean closed;
  private long wholeBytes;

  private FileDestination(Path path, @Nullable FileOutputStream out) {
    this.path = path;
    this.out = out;
    this.isDevice = out == null;
    this.compresses = FileNames.hasExtension(path, FileNames.GZIP);
  }

  /** Opens and empties the file, or returns null if another live writer holds it. */
  static @Nullable FileDestination claim(Path path) throws IOException {
    if (FileNames.isDevice(path)) {
      // Opening a pipe waits for its reader, so that is left to the first write.
      return new FileDestination(path, null);
    }
    FileOutputStream file = FileClaims.claim(path);
    return file == null ? null : new FileDestination(path, file);
  }

  @Override
  public String label() {
    return path.toString();
  }

  @Override
  public boolean mayBlock() {
    return isDevice;
  }

  @Override
  public synchronized void write(byte[] bytes, int offset, int length) throws IOException {
    if (compresses) {
      byte[] member = gzip(bytes, offset, length);
      writeWhole(member, 0, member.length);
    } else {
      writeWhole(bytes, offset, length);
    }
  }

  static byte[] gzip(byte[] bytes, int offset, int length) throws IOException {
    ByteArrayOutputStream member = new ByteArrayOutputStream(length / 4);
    try (GZIPOutputStream zip =
        new GZIPOutputStream(member, 8192) {
          {
            def.setLevel(Deflater.BEST_SPEED);
          }
        }) {
      zip.write(bytes, offset, length);
    }
    return member.toByteArray();
  }

  private void writeWhole(byte[] bytes, int offset, int length) throws IOException {
    FileOutputStream file = out != null ? out : new FileOutputStream(path.toFile(), true);
    out = file;
    try {
      file.write(bytes, offset, length);
      wholeBytes += length;
    } catch (IOException e) {
      // A disk that fills takes part of a write. Without that part, the count of drops is exact.
      if (!isDevice && !closed) {
        FileClaims.truncate(file, wholeBytes);
      }
      throw e;
    } finally {
      if (closed) {
        close();
      }
    }
  }

  @Override
  public synchronized void close() throws IOException {
    FileOutputStream open = out;
    out = null;
    closed = true;
    if (open != null) {
      open.close();
    }
  }
}
