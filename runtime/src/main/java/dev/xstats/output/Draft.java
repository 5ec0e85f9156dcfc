package dev.xstats.output;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import dev.xstats.host.Daemons;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import org.jspecify.annotations.Nullable;

/**
 * The next contents of a file, which replace it by a rename, so that a reader or a halt finds one
 * or the other whole. The file keeps its permissions and, where we may set them, its group and
 * owner.
 */
public final class Draft implements Closeable {
  static final int RENAME_TRIES = 6;
  private static final long RETRY_MILLIS = 20;

  final Path path;
  private final Path target;

  /** Null if there is no file yet, or the system has no POSIX permissions. */
  private final @Nullable PosixFileAttributes replaced;

  /** Begins a draft at {@code path}, which must be on the target's file system. */
  public Draft(Path path, Path target) throws IOException {
    this.path = path;
    this.target = target;
    replaced = attributesOf(target);
    Files.deleteIfExists(path);
    if (replaced != null) {
      // Whoever opened it now could go on reading after its permissions were narrowed.
      Files.createFile(
          path, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
    }
  }

  private static @Nullable PosixFileAttributes attributesOf(Path file) throws IOException {
    try {
      return Files.readAttributes(file, PosixFileAttributes.class);
    } catch (NoSuchFileException | UnsupportedOperationException nothingToKeep) {
      return null;
    }
  }

  /** Puts the draft in the target's place, waiting a moment if that is refused at first. */
  public void publish() throws IOException {
    publish(RENAME_TRIES);
  }

  void publish(int tries) throws IOException {
    if (replaced != null) {
      inherit(replaced);
    }
    retry(tries, () -> Files.move(path, target, ATOMIC_MOVE));
  }

  /** PacketCache a rename that fails, as one does on Windows while a reader has the target open. */
  static void retry(int tries, IoAction rename) throws IOException {
    Object pause = new Object();
    for (int left = tries - 1; left > 0; left--) {
      try {
        rename.run();
        return;
      } catch (FileSystemException perhapsInUse) {
        synchronized (pause) {
          Daemons.waitOn(pause, RETRY_MILLIS);
        }
      }
    }
    rename.run();
  }

  private void inherit(PosixFileAttributes old) {
    PosixFileAttributeView view =
        Files.getFileAttributeView(path, PosixFileAttributeView.class, NOFOLLOW_LINKS);
    String mode = PosixFilePermissions.toString(old.permissions());
    try {
      view.setGroup(old.group());
    } catch (IOException notAMember) {
      // Our own group must not get what was meant for that one, so it gets what others have.
      mode = mode.substring(0, 3) + mode.substring(6).repeat(2);
    }
    try {
      view.setPermissions(PosixFilePermissions.fromString(mode));
      view.setOwner(old.owner());
    } catch (IOException notAllowed) {
      // Only root may give a file away, and some file systems have one mode for all files.
    }
  }

  /** Removes a draft that was not published. */
  @Override
  public void close() throws IOException {
    Files.deleteIfExists(path);
  }
}
