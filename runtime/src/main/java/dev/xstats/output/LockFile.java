package dev.xstats.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.xstats.host.ThisProcess;
import java.io.Closeable;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/**
 * A hidden file whose lock marks a name as taken. The system drops the lock when its holder dies,
 * so a file that a killed process left behind holds nothing.
 *
 * <p>POSIX also drops a lock when its process closes <em>any</em> descriptor of the file. That is
 * why the lock is not only on the output, which the program may read, and why a second writer in
 * this JVM must learn that the name is taken without opening the file: see {@link #reserveInJvm}.
 *
 * <p>Where the file system has no locks, the file names its holder instead, which protects it only
 * from processes that can see that one.
 */
final class LockFile implements Closeable {
  /** What came of asking for a lock. */
  enum Attempt {
    LOCKED,
    BUSY,
    UNSUPPORTED
  }

  /** Asks for a lock. A test supplies one that stands for a file system with none. */
  @FunctionalInterface
  interface Locker {
    Attempt tryLock(FileChannel file, boolean shared);
  }

  /** A byte past any real file: where locks are mandatory, readers are not kept out. */
  private static final long LOCKED_BYTE = Long.MAX_VALUE - 1;

  /** Each try after the second means that another writer has come and gone meanwhile. */
  private static final int MOST_TRIES = 10;

  private final Path path;
  private @Nullable FileChannel reservation;
  private @Nullable FileOutputStream file;

  /** Tells the file that we hold from a later one of the same name; null unless we hold one. */
  private @Nullable List<Object> identity;

  private String draftSuffix = ".tmp";

  private LockFile(Path path) {
    this.path = path;
  }

  /**
   * Takes the lock file at {@code path}, or returns null if a live writer holds it.
   *
   * @throws IOException if the file cannot be made
   */
  static @Nullable LockFile acquire(Path path) throws IOException {
    return acquire(path, LockFile::tryLock);
  }

  static @Nullable LockFile acquire(Path path, Locker locker) throws IOException {
    LockFile lock = new LockFile(path.toAbsolutePath());
    Claims.note(lock);
    boolean isHeld = false;
    try {
      isHeld = lock.reserveInJvm() && lock.take(locker);
      return isHeld ? lock : null;
    } finally {
      if (!isHeld) {
        lock.close();
      }
    }
  }

  /** Asks for a lock on an open file, which lasts until the file is closed. */
  static Attempt tryLock(FileChannel file, boolean shared) {
    try {
      return file.tryLock(LOCKED_BYTE, 1, shared) != null ? Attempt.LOCKED : Attempt.BUSY;
    } catch (OverlappingFileLockException heldInThisJvm) {
      return Attempt.BUSY;
    } catch (IOException fileSystemHasNoLocks) {
      return Attempt.UNSUPPORTED;
    }
  }

  /**
   * Keeps out other writers in this JVM, whatever their class loader. The JDK refuses overlapping
   * locks within a JVM, even shared ones, so a shared lock on a byte of the folder that stands for
   * our name does that, and hinders no other process.
   */
  private boolean reserveInJvm() {
    long position = 0;
    for (byte each : String.valueOf(path.getFileName()).getBytes(UTF_8)) {
      position = position * 1_000_003 + each;
    }
    try {
      reservation = FileChannel.open(path.resolveSibling("."));
      reservation.tryLock(position & (Long.MAX_VALUE >> 1), 1, true);
      return true;
    } catch (OverlappingFileLockException heldInThisJvm) {
      return false;
    } catch (IOException | SecurityException folderCannotBeLocked) {
      // So it is on Windows, where closing one handle leaves the locks of the others.
      return true;
    }
  }

  private boolean take(Locker locker) throws IOException {
    for (int tries = 0; tries < MOST_TRIES; tries++) {
      List<Object> before = identify();
      FileOutputStream opened;
      try {
        opened = new FileOutputStream(path.toFile(), true);
      } catch (FileNotFoundException notWritable) {
        if (before == null) {
          throw notWritable;
        } else if (removeIfStale(before, locker)) {
          continue;
        }
        return false;
      }
      file = opened;
      Attempt attempt = locker.tryLock(opened.getChannel(), false);
      if (attempt == Attempt.BUSY) {
        return false;
      } else if (attempt == Attempt.UNSUPPORTED) {
        return sign(opened);
      } else if (before != null && before.equals(identify())) {
        identity = before;
        return true;
      }
      // The last holder may have removed the file after we opened it, and then its lock is void.
      opened.close();
    }
    return false;
  }

  /** Removes another user's lock file, which we may only read, unless a live writer holds it. */
  private boolean removeIfStale(List<Object> expected, Locker locker) throws IOException {
    try (FileInputStream in = new FileInputStream(path.toFile())) {
      Attempt attempt = locker.tryLock(in.getChannel(), true);
      if (attempt == Attempt.BUSY || (attempt == Attempt.UNSUPPORTED && isSignedByLiveProcess())) {
        return false;
      }
      if (expected.equals(identify())) {
        Files.deleteIfExists(path);
      }
      return true;
    }
  }

  /** Takes a file that cannot be locked by writing into it who we are. */
  private boolean sign(FileOutputStream opened) throws IOException {
    if (isSignedByLiveProcess()) {
      return false;
    }
    FileClaim.truncate(opened, 0);
    opened.write(ThisProcess.signature().getBytes(UTF_8));
    identity = identify();
    draftSuffix = "." + Long.toHexString(new Random().nextLong()) + ".tmp";
    return true;
  }

  private boolean isSignedByLiveProcess() throws IOException {
    try (FileInputStream in = new FileInputStream(path.toFile())) {
      return ThisProcess.isLive(new String(in.readNBytes(512), UTF_8));
    }
  }

  /** What tells the file now at the path from any other, or null if there is none. */
  private @Nullable List<Object> identify() throws IOException {
    try {
      BasicFileAttributes now =
          Files.readAttributes(path, BasicFileAttributes.class, NOFOLLOW_LINKS);
      if (!now.isRegularFile()) {
        throw new IOException(path + " is not a regular file");
      }
      // The number of a deleted file is soon used again, so the time is part of it.
      return Arrays.asList(now.fileKey(), now.lastModifiedTime());
    } catch (NoSuchFileException absent) {
      return null;
    }
  }

  /**
   * An ending for the holder's temporary file that no other live writer uses. Under a true lock it
   * is always the same, so the next writer removes what a killed one left.
   */
  String draftSuffix() {
    return draftSuffix;
  }

  /** Frees the name and removes the file. One that cannot be removed holds nothing. */
  @Override
  public void close() throws IOException {
    FileChannel folder = reservation;
    FileOutputStream open = file;
    try (folder;
        open) {
      if (identity != null && identity.equals(identify())) {
        // Windows deletes no open file, which also protects one that the next writer has opened.
        // Elsewhere only our lock does, so there the file must go first.
        if (FileNames.IS_WINDOWS && open != null) {
          open.close();
        }
        path.toFile().delete();
      }
    } catch (SecurityException mayNotDelete) {
      // The next writer takes the file over.
    } finally {
      identity = null;
    }
  }
}
