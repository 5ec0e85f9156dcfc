package dev.xstats.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A file that each write replaces by a rename, so that a reader always finds one whole report. A
 * lock would not outlive the rename; instead each report says who wrote it.
 */
final class ReplacedFile implements Destination {
  private final Path name;

  /** Where the name leads: a rename onto a symbolic link would replace the link. */
  private final Path target;

  private ReplacedFile(Path name) throws IOException {
    this.name = name;
    if (Files.exists(name)) {
      target = name.toRealPath();
    } else {
      target =
          Files.isSymbolicLink(name) ? name.resolveSibling(Files.readSymbolicLink(name)) : name;
    }
  }

  /** Takes the file by writing the first report, or returns null if a live writer holds it. */
  static @Nullable ReplacedFile claim(Path path, WholeFormat format, String firstReport)
      throws IOException {
    FileClaims.makeFolderOf(path);
    ReplacedFile file = new ReplacedFile(path);
    // Of two writers that start together, only one may look and then write.
    Path turn = file.hiddenSibling(".lock");
    try (FileOutputStream lock = new FileOutputStream(turn.toFile(), true)) {
      if (!FileClaims.lock(lock)) {
        return null;
      }
      try {
        if (FileClaims.namesALiveWriter(path, format::holderOf)) {
          return null;
        }
        byte[] bytes = firstReport.getBytes(UTF_8);
        file.write(bytes, 0, bytes.length);
        return file;
      } finally {
        turn.toFile().delete();
      }
    }
  }

  private Path hiddenSibling(String suffix) {
    return target.resolveSibling("." + target.getFileName() + suffix);
  }

  @Override
  public String label() {
    return name.toString();
  }

  @Override
  public boolean mayBlock() {
    return false;
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    FileClaims.makeFolderOf(target);
    try (Draft draft =
        new Draft(hiddenSibling("." + ProcessHandle.current().pid() + ".tmp"), target)) {
      try (FileOutputStream out = new FileOutputStream(draft.path.toFile())) {
        if (FileNames.hasExtension(name, FileNames.GZIP)) {
          out.write(FileDestination.gzip(bytes, offset, length));
        } else {
          out.write(bytes, offset, length);
        }
      }
      draft.publish();
    }
  }

  @Override
  public void close() {}
}
