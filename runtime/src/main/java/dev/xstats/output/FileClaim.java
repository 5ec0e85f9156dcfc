package dev.xstats.output;

import java.io.Closeable;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.jspecify.annotations.Nullable;

/**
 * One writer's ownership of a regular file, whatever its format. The writer holds two locks, and
 * finding either one taken means that the file is another's:
 *
 * <ul>
 *   <li>one on the hidden sibling {@code .NAME.lock}, which outlives renames of the file, and the
 *       program's reading it;
 *   <li>one on the file itself, until a rename replaces it. This is the one that counts where no
 *       sibling can be made, or where writers reach one file through different folders, as with a
 *       bind mount.
 * </ul>
 *
 * <p>It uses streams, not channels, since an interrupt of the writing thread would close a channel.
 * It is not thread-safe.
 */
final class FileClaim implements Closeable {
  /** Writes the whole of a file. */
  @FunctionalInterface
  interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  private static final int MOST_LINKS = 40;

  private final Path name;

  /** Where the name leads: a rename onto a symbolic link would replace the link. */
  private final Path target;

  private @Nullable LockFile sibling;
  private @Nullable FileOutputStream file;
  private boolean lastRenameFailed;

  private FileClaim(Path name, Path target) {
    this.name = name;
    this.target = target;
  }

  /** Claims a file and leaves its contents alone, or returns null if a live writer holds it. */
  static @Nullable FileClaim take(Path name) throws IOException {
    makeFolderOf(name);
    Path target = name.toAbsolutePath();
    for (int links = 0; links < MOST_LINKS && Files.isSymbolicLink(target); links++) {
      target = target.resolveSibling(Files.readSymbolicLink(target));
    }
    FileClaim claim = new FileClaim(name, target);
    Claims.note(claim);
    boolean isOurs = false;
    try {
      isOurs = claim.lockSibling() && claim.lockExistingFile();
      return isOurs ? claim : null;
    } finally {
      if (!isOurs) {
        claim.close();
      }
    }
  }

  /**
   * A claim for one late append, which locks only the file itself. The JVM may halt at any moment
   * by then, and would leave a sibling behind.
   */
  static FileClaim withoutSibling(Path name) {
    return new FileClaim(name, name);
  }

  private boolean lockSibling() {
    try {
      sibling = LockFile.acquire(hiddenSibling(".lock"));
      return sibling != null;
    } catch (IOException | SecurityException onlyTheFileIsWritable) {
      return true;
    }
  }

  private boolean lockExistingFile() {
    try {
      return !Files.exists(name) || openAndLock() != null;
    } catch (IOException readOnly) {
      // A rename can still replace it, and an append will report the cause.
      return true;
    }
  }

  private @Nullable FileOutputStream openAndLock() throws IOException {
    FileOutputStream opened = new FileOutputStream(name.toFile(), true);
    try {
      if (LockFile.tryLock(opened.getChannel(), false) != LockFile.Attempt.BUSY) {
        file = opened;
      }
      return file;
    } finally {
      if (file == null) {
        opened.close();
      }
    }
  }

  private Path hiddenSibling(String suffix) {
    return target.resolveSibling("." + target.getFileName() + suffix);
  }

  /** The file, open for appending. Closing the claim closes it. */
  FileOutputStream stream() throws IOException {
    FileOutputStream open = file != null ? file : openAndLock();
    if (open == null) {
      throw heldByAnother();
    }
    return open;
  }

  /** The pieces that have been rotated. */
  NumberedFiles pieces() {
    return new NumberedFiles(target, NumberedFiles.PART);
  }

  /** Renames the file or, given null, deletes it. The next {@link #stream} starts a new one. */
  void moveAside(@Nullable Path piece) throws IOException {
    closeFile();
    if (piece == null) {
      Files.deleteIfExists(target);
    } else if (Files.exists(target)) {
      Draft.retry(
          Draft.RENAME_TRIES, () -> Files.move(target, piece, StandardCopyOption.ATOMIC_MOVE));
    }
  }

  /**
   * Goes on under the file's name after another tool has emptied it, or has moved it away.
   *
   * @param written how long the open file was
   * @return false if the open file is to be kept, since no other could be made
   */
  boolean followRotation(long written) throws IOException {
    FileOutputStream open = stream();
    boolean interrupted = Thread.interrupted();
    try {
      if (open.getChannel().size() < written) {
        return true;
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
    boolean canReopen = Files.isWritable(Files.exists(name) ? name : target.resolveSibling("."));
    if (canReopen) {
      closeFile();
    }
    return canReopen;
  }

  static IOException heldByAnother() {
    return new IOException("another writer holds it");
  }

  /**
   * Replaces the file by a rename, so that a reader or a halt finds the old contents or the new,
   * whole. Where no rename can replace it, it is emptied and written in place.
   */
  void replace(Content content) throws IOException {
    makeFolderOf(target);
    if (sibling == null || !Files.isWritable(target.resolveSibling("."))) {
      content.writeTo(emptied());
      return;
    }
    try (Draft draft = new Draft(hiddenSibling(sibling.draftSuffix()), target)) {
      try (OutputStream out = new FileOutputStream(draft.path.toFile())) {
        content.writeTo(out);
      }
      if (!rename(draft)) {
        try (InputStream in = new FileInputStream(draft.path.toFile())) {
          in.transferTo(emptied());
        }
      }
    }
  }

  private boolean rename(Draft draft) throws IOException {
    if (FileNames.IS_WINDOWS) {
      // It replaces no open file.
      closeFile();
    }
    try {
      // A mount point refuses every time, and is not worth waiting for again.
      draft.publish(lastRenameFailed ? 1 : Draft.RENAME_TRIES);
      lastRenameFailed = false;
    } catch (IOException refused) {
      lastRenameFailed = true;
      return false;
    }
    closeFile();
    return true;
  }

  /** The file, emptied and open for appending. Closing the claim closes it. */
  FileOutputStream emptied() throws IOException {
    FileOutputStream open = stream();
    truncate(open, 0);
    return open;
  }

  private void closeFile() throws IOException {
    FileOutputStream open = file;
    file = null;
    if (open != null) {
      open.close();
    }
  }

  /** Lets another writer have the file. */
  @Override
  public void close() throws IOException {
    LockFile held = sibling;
    sibling = null;
    try (held) {
      closeFile();
    }
  }

  static void makeFolderOf(Path path) throws IOException {
    Path folder = path.getParent();
    if (folder != null && !Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
  }

  /** Shortens a file, which an interrupted thread could not do through its channel. */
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
