package dev.xstats.output;

import dev.xstats.config.Job;
import dev.xstats.event.Events;
import dev.xstats.event.History;
import dev.xstats.host.Clock;
import dev.xstats.host.Warnings;
import dev.xstats.host.Watchdog;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** The file of a timeline, taken for this process. */
public final class TimelineFile {
  private static final int BYTES_AT_A_TIME = 1 << 16;

  final Destination destination;

  /** Where the name leads, as a rename would replace a symbolic link; null for a pipe or device. */
  private final @Nullable Path target;

  private final StallGuard guard;
  private final AtomicBoolean warnedOfStall = new AtomicBoolean();

  private TimelineFile(Destination destination) throws IOException {
    this.destination = destination;
    guard = new StallGuard(destination);
    Path path = Path.of(destination.label());
    target =
        destination instanceof FileDestination && !destination.mayBlock()
            ? path.toRealPath()
            : null;
  }

  /** Takes the file, or one beside it if another live writer holds it. */
  public static TimelineFile open(String name, Job job) throws IOException {
    return new TimelineFile(new Destinations(job).open(name, TimelineFile::claim));
  }

  private static @Nullable Destination claim(Path path) throws IOException {
    boolean isHeld =
        !FileNames.isDevice(path) && FileClaims.namesALiveWriter(path, TimelineEncoder::writerOf);
    return isHeld ? null : FileDestination.claim(path);
  }

  /** The name to use in messages. */
  public String label() {
    return destination.label();
  }

  /** Whether a write might wait for ever, as one to a pipe can. */
  public boolean mayBlock() {
    return destination.mayBlock();
  }

  /** Runs code that writes to this file, but waits for a pipe only while it takes bytes. */
  public void runUnlessStalled(Runnable writing) {
    try {
      guard.run(writing::run);
    } catch (IOException e) {
      if (!warnedOfStall.getAndSet(true)) {
        Warnings.warn(
            guard.isStalled()
                ? label() + " " + Watchdog.STALLED + "; it gets no timeline until it moves again"
                : "cannot write the timeline to " + label() + ": " + e.getMessage());
      }
    }
  }

  /** Writes a new encoder's first packets, which tell other processes whose file this is. */
  public void begin(TimelineEncoder encoder) throws IOException {
    if (!mayBlock()) {
      drain(encoder, destination);
    }
  }

  static void drain(TimelineEncoder encoder, Destination to) throws IOException {
    if (encoder.length() > 0) {
      to.write(encoder.array(), 0, encoder.length());
      encoder.clear();
    }
  }

  /**
   * Replaces the file with the contents of a ring, by a rename, so that a reader or a halt always
   * finds one whole timeline. A pipe gets one timeline after another.
   */
  public void replace(TimelineEncoder encoder, History.Contents contents, long dropped)
      throws IOException {
    if (target == null) {
      write(encoder, contents, dropped, destination);
      return;
    }
    String extension = FileNames.hasExtension(Path.of(label()), FileNames.GZIP) ? ".gz" : "";
    String name =
        "." + target.getFileName() + "." + ProcessHandle.current().pid() + ".tmp" + extension;
    try (Draft draft = new Draft(target.resolveSibling(name), target)) {
      Destination out = FileDestination.claim(draft.path);
      if (out == null) {
        throw new IOException("another writer holds " + draft.path);
      }
      try {
        write(encoder, contents, dropped, out);
      } finally {
        out.close();
      }
      // Some systems do not replace an open file.
      destination.close();
      draft.publish();
    }
  }

  private void write(
      TimelineEncoder encoder, History.Contents contents, long dropped, Destination to)
      throws IOException {
    long now = Clock.nanos();
    if (contents.overwritten() > 0) {
      encoder.appendOverwritten(contents.lastOverwritten());
    }
    long leftOut = 0;
    for (Events events : contents.batches()) {
      while (events.next()) {
        leftOut += encoder.append(events) ? 0 : 1;
        if (encoder.length() >= BYTES_AT_A_TIME) {
          drain(encoder, to);
          guard.noteProgress();
        }
      }
    }
    encoder.finish(dropped + leftOut, contents.overwritten(), now);
    drain(encoder, to);
  }

  /** Closes the file. */
  public void close() throws IOException {
    destination.close();
  }
}
