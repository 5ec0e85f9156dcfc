package dev.xstats.output;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * A file that this process has to itself. It uses streams, not channels, since an interrupt of the
 * writing thread would close a channel.
 */
final class FileDestination implements Destination {
  /** A byte past any real file: where locks are mandatory, readers are not kept out. */
  private static final long LOCKED_BYTE = Long.MAX_VALUE - 1;

  /**
   * Files that another copy of the runtime in this JVM holds. They stay open, because closing any
   * descriptor of a file drops all of the process's locks on it.
   */
  private static final List<FileOutputStream> HELD_ELSEWHERE = new CopyOnWriteArrayList<>();

  private final Path path;
  private @Nullable OutputStream out;
  private long wholeBytes;

  private FileDestination(Path path, FileOutputStream file) throws IOException {
    this.path = path;
    this.out = encode(file);
  }

  /** Opens and empties the file, or returns null if another live writer holds it. */
  static @Nullable FileDestination claim(Path path) throws IOException {
    Path folder = path.toAbsolutePath().getParent();
    if (folder != null && !Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    FileOutputStream file = new FileOutputStream(path.toFile(), true);
    try {
      if (!FileNames.isDevice(path)) {
        if (!lock(file)) {
          file.close();
          return null;
        }
        truncate(file, 0);
      }
      return new FileDestination(path, file);
    } catch (OverlappingFileLockException e) {
      HELD_ELSEWHERE.add(file);
      return null;
    } catch (IOException e) {
      file.close();
      throw e;
    }
  }

  private static boolean lock(FileOutputStream file) {
    try {
      return file.getChannel().tryLock(LOCKED_BYTE, 1, false) != null;
    } catch (IOException fileSystemHasNoLocks) {
      return true;
    }
  }

  private OutputStream encode(FileOutputStream file) throws IOException {
    if (!FileNames.hasExtension(path, FileNames.GZIP)) {
      return file;
    }
    return new GZIPOutputStream(file, 1 << 16, true) {
      {
        def.setLevel(Deflater.BEST_SPEED);
      }
    };
  }

  @Override
  public String label() {
    return path.toString();
  }

  @Override
  public synchronized void write(byte[] bytes, int length) throws IOException {
    if (out != null) {
      writeWhole(out, bytes, length);
      return;
    }
    try (FileOutputStream file = new FileOutputStream(path.toFile(), true);
        OutputStream reopened = encode(file)) {
      reopened.write(bytes, 0, length);
    }
  }

  private void writeWhole(OutputStream open, byte[] bytes, int length) throws IOException {
    try {
      open.write(bytes, 0, length);
      open.flush();
      wholeBytes += length;
    } catch (IOException e) {
      // A disk that fills takes part of a write. Without that part, the count of drops is exact.
      if (open instanceof FileOutputStream file && !FileNames.isDevice(path)) {
        truncate(file, wholeBytes);
      }
      throw e;
    }
  }

  private static void truncate(FileOutputStream file, long size) throws IOException {
    boolean interrupted = Thread.interrupted();
    try {
      file.getChannel().truncate(size);
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  @Override
  public synchronized void close() throws IOException {
    OutputStream open = out;
    out = null;
    if (open != null) {
      open.close();
    }
  }
}
