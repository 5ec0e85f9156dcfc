package dev.xstats.output;

import dev.xstats.event.EventHistory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.NavigableSet;

/**
 * The files beside a ring's own that XStats writes by itself: numbered dumps, and the copy that
 * each period replaces. No run replaces or deletes the dumps of an earlier one.
 */
public final class RingCopies {
  private final TimelineFile ring;
  private final NumberedFiles dumps;
  private final Path periodic;
  private final int mostDumps;
  private final long firstDump;
  private long nextDump;

  /** Prepares the copies. The periodic one of a run that was killed becomes a dump. */
  public RingCopies(TimelineFile ring, int mostDumps) throws IOException {
    if (!(ring.destination instanceof FileDestination)) {
      throw new IOException("it is not a regular file");
    }
    this.ring = ring;
    this.mostDumps = mostDumps;
    Path file = Path.of(ring.label());
    dumps = new NumberedFiles(file, NumberedFiles.DUMP);
    periodic = FileNames.beforeExtension(file, ".latest");
    NavigableSet<Long> earlier = dumps.list();
    nextDump = earlier.isEmpty() ? 1 : earlier.last() + 1;
    if (Files.exists(periodic)) {
      Files.move(periodic, dumps.path(nextDump++));
    }
    firstDump = nextDump;
  }

  /** Writes the next dump, and then deletes this run's oldest if there are too many. */
  public void dump(TimelineEncoder encoder, EventHistory.Contents contents, long dropped)
      throws IOException {
    write(dumps.path(nextDump), ring.contentOf(encoder, contents, dropped));
    dumps.delete(firstDump, nextDump++ - mostDumps);
  }

  /** Replaces the periodic copy. */
  public void copy(TimelineEncoder encoder, EventHistory.Contents contents, long dropped)
      throws IOException {
    write(periodic, ring.contentOf(encoder, contents, dropped));
  }

  /** Deletes the periodic copy, once the ring's own file is newer. */
  public void deleteCopy() throws IOException {
    Files.deleteIfExists(periodic);
  }

  private static void write(Path file, FileClaim.Content content) throws IOException {
    try (FileClaim claim = FileClaim.take(file)) {
      if (claim == null) {
        throw FileClaim.heldByAnother();
      }
      claim.replace(content);
    }
  }
}
