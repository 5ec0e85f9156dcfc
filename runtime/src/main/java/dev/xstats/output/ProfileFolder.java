package dev.xstats.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.xstats.config.Job;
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

/** The folder of this rank's {@code profile.<rank>.0.<thread>} files, held for one writer. */
public final class ProfileFolder {
  /** Writes the text of a file. */
  public interface Content {
    void writeTo(Writer out) throws IOException;
  }

  private static final int MOST_COPIES = 100;

  private final Path folder;
  private final String prefix;
  private final boolean byMetric;
  private final FileOutputStream claim;

  private ProfileFolder(Path folder, int rank, boolean byMetric, FileOutputStream claim) {
    this.folder = folder;
    this.prefix = "profile." + rank + ".0.";
    this.byMetric = byMetric;
    this.claim = claim;
  }

  /**
   * Takes the folder or, if another live writer of this rank has it, one inside it; and removes
   * this rank's files of an earlier run.
   *
   * @param byMetric whether each metric has a folder of its own
   * @param banner tells other processes who the writer is
   */
  public static ProfileFolder open(String name, Job job, boolean byMetric, String banner)
      throws IOException {
    long pid = ProcessHandle.current().pid();
    // File names keep the ranks apart, so they can share the folder.
    Path wanted = FileNames.expand(name, new Job(job.rank(), 1), pid);
    for (int copy = 0; copy < MOST_COPIES; copy++) {
      Path folder =
          copy == 0 ? wanted : wanted.resolve("pid" + pid + (copy == 1 ? "" : "-" + copy));
      FileOutputStream claim = FileClaims.claim(claimIn(folder, "profile." + job.rank() + ".0."));
      if (claim != null) {
        if (copy > 0) {
          Warnings.warn("another writer holds " + wanted + "; this profile goes to " + folder);
        }
        ProfileFolder opened = new ProfileFolder(folder, job.rank(), byMetric, claim);
        opened.prepare(banner);
        return opened;
      }
    }
    throw new IOException("other writers hold it");
  }

  /** Readers take every name that starts with "profile.", so ours start with a dot. */
  private static Path claimIn(Path folder, String prefix) {
    return folder.resolve("." + prefix + "lock");
  }

  private void prepare(String banner) throws IOException {
    try {
      claim.write(banner.getBytes(UTF_8));
      removeOldFiles(folder);
      for (Metric metric : Metric.values()) {
        if (removeOldFiles(folderOf(metric)) && !byMetric) {
          // Left empty, it would make readers pass over the files beside it.
          folderOf(metric).toFile().delete();
        }
      }
    } catch (IOException e) {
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
    Path in = byMetric ? folderOf(metric) : folder;
    if (!Files.isDirectory(in)) {
      Files.createDirectories(in);
    }
    try (Draft draft = new Draft(in.resolve("." + prefix + "draft"), in.resolve(prefix + thread))) {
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
    if (byMetric && removeOldFiles(folderOf(metric))) {
      folderOf(metric).toFile().delete();
    } else if (!byMetric) {
      removeOldFiles(folder);
    }
  }

  /** Lets another writer have the folder. */
  public void release() throws IOException {
    try (claim) {
      Files.deleteIfExists(claimIn(folder, prefix));
    }
  }
}
