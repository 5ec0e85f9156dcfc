package dev.xstats.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.xstats.config.Job;
import dev.xstats.host.ThisProcess;
import dev.xstats.host.Warnings;
import dev.xstats.model.Metric;
import java.io.BufferedWriter;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The folder of this rank's {@code profile.<rank>.0.<thread>} files, held for one writer. */
public final class ProfileFolder {
  /** Writes the text of a file. */
  public interface Content {
    void writeTo(Writer out) throws IOException;
  }

  private interface Change {
    void make(LockFile held) throws IOException;
  }

  private static final int MOST_COPIES = 100;

  private final Path folder;
  private final String prefix;
  private final boolean byMetric;

  /** Null once the folder has been released. */
  @GuardedBy("this")
  private @Nullable LockFile lock;

  private ProfileFolder(Path folder, int rank, boolean byMetric) {
    this.folder = folder;
    this.prefix = "profile." + rank + ".0.";
    this.byMetric = byMetric;
  }

  /**
   * Takes the folder or, if another live writer of this rank has it, one inside it; and removes
   * this rank's files of an earlier run.
   *
   * @param byMetric whether each metric has a folder of its own
   */
  public static ProfileFolder open(String name, Job job, boolean byMetric) throws IOException {
    try {
      long pid = ThisProcess.pid();
      // File names keep the ranks apart, so they can share the folder.
      Path wanted = FileNames.expand(name, new Job(job.rank(), 1), pid);
      for (int copy = 0; copy < MOST_COPIES; copy++) {
        Path folder =
            copy == 0 ? wanted : wanted.resolve("pid" + pid + (copy == 1 ? "" : "-" + copy));
        ProfileFolder opened = new ProfileFolder(folder, job.rank(), byMetric);
        if (opened.claim()) {
          if (copy > 0) {
            Warnings.warn("another writer holds " + wanted + "; this profile goes to " + folder);
          }
          return opened;
        }
      }
    } catch (RuntimeException e) {
      throw new IOException(e);
    }
    throw new IOException("other writers hold it");
  }

  /** Readers take every name that starts with "profile.", so our own files start with a dot. */
  private @Nullable LockFile acquireLock() throws IOException {
    Path path = folder.resolve("." + prefix + "lock");
    FileClaim.makeFolderOf(path);
    return LockFile.acquire(path);
  }

  /** Takes and clears the folder; false if a live writer holds it. */
  private synchronized boolean claim() throws IOException {
    lock = acquireLock();
    if (lock == null) {
      return false;
    }
    try {
      removeOldFiles(folder);
      for (Metric metric : Metric.values()) {
        if (removeOldFiles(folderOf(metric)) && !byMetric) {
          // Left empty, it would make readers pass over the files beside it.
          folderOf(metric).toFile().delete();
        }
      }
      return true;
    } catch (IOException | RuntimeException | Error e) {
      release();
      throw e;
    }
  }

  private Path folderOf(Metric metric) {
    return folder.resolve("MULTI__" + metric.tauName());
  }

  /** Returns whether there were any. */
  private boolean removeOldFiles(Path in) throws IOException {
    if (!Files.isDirectory(in)) {
      return false;
    }
    Pattern ours = Pattern.compile(Pattern.quote(prefix) + "(0|[1-9][0-9]*)");
    boolean any = false;
    try (DirectoryStream<Path> files = Files.newDirectoryStream(in)) {
      for (Path file : files) {
        if (ours.matcher(String.valueOf(file.getFileName())).matches()
            && !Files.isDirectory(file, LinkOption.NOFOLLOW_LINKS)) {
          any |= Files.deleteIfExists(file);
        }
      }
    }
    return any;
  }

  /** Replaces one thread's file, so that a reader finds the old one or the new, whole. */
  public void write(Metric metric, int thread, Content content) throws IOException {
    Path file = (byMetric ? folderOf(metric) : folder).resolve(prefix + thread);
    whileOwned(held -> replace(file, held.draftSuffix(), content));
  }

  private void replace(Path file, String draftSuffix, Content content) throws IOException {
    FileClaim.makeFolderOf(file);
    try (Draft draft = new Draft(file.resolveSibling("." + prefix + "draft" + draftSuffix), file)) {
      // A channel would be closed by an interrupt of the thread that dumps.
      try (Writer out =
          new BufferedWriter(
              new OutputStreamWriter(new FileOutputStream(draft.path.toFile()), UTF_8))) {
        content.writeTo(out);
      }
      draft.publish();
    }
  }

  /** Removes this rank's files of a metric that can no longer be read. */
  public void remove(Metric metric) throws IOException {
    whileOwned(
        held -> {
          if (removeOldFiles(byMetric ? folderOf(metric) : folder) && byMetric) {
            folderOf(metric).toFile().delete();
          }
        });
  }

  /** Changes the folder. One that has been released is claimed again meanwhile. */
  private synchronized void whileOwned(Change change) throws IOException {
    try (LockFile late = lock == null ? acquireLock() : null) {
      LockFile held = lock != null ? lock : late;
      if (held == null) {
        throw FileClaim.heldByAnother();
      }
      change.make(held);
    } catch (RuntimeException e) {
      throw new IOException(e);
    }
  }

  /** Lets another writer have the folder. */
  public synchronized void release() throws IOException {
    LockFile held = lock;
    lock = null;
    if (held != null) {
      held.close();
    }
  }
}
