package dev.xstats.output;

import dev.xstats.config.Job;
import dev.xstats.config.Rotation;
import dev.xstats.event.EventCursor;
import dev.xstats.event.EventHistory;
import dev.xstats.host.Clock;
import dev.xstats.host.Warnings;
import dev.xstats.host.Watchdog;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicBoolean;

/** The file of a timeline, taken for this process. */
public final class TimelineFile {
  private static final int BYTES_AT_A_TIME = 1 << 16;

  final Destination destination;

  private final StallGuard guard;
  private final AtomicBoolean warnedOfStall = new AtomicBoolean();

  TimelineFile(Destination destination) {
    this.destination = destination;
    guard = new StallGuard(destination);
  }

  /** Takes the file, or one beside it if another live writer holds it. */
  public static TimelineFile open(String name, Job job, Rotation rotation) throws IOException {
    try {
      return new TimelineFile(
          new Destinations(job)
              .open(name, path -> FileDestination.appending(path, rotation, piece -> "")));
    } catch (RuntimeException e) {
      throw new IOException(e);
    }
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

  /**
   * Writes a new encoder's first packets, unless that may block, so that the file is a timeline
   * from the start. If this fails the file is closed.
   */
  public void begin(TimelineEncoder encoder) throws IOException {
    try {
      if (!mayBlock()) {
        drain(encoder);
      }
    } catch (IOException | RuntimeException e) {
      close();
      throw e instanceof IOException checked ? checked : new IOException(e);
    }
  }

  /** Appends an encoder's whole packets to the file, and removes them from the encoder. */
  void drain(TimelineEncoder encoder) throws IOException {
    if (encoder.length() > 0) {
      destination.write(encoder.array(), 0, encoder.length());
      encoder.clear();
    }
  }

  /** Replaces the file with the contents of a ring. A pipe gets one timeline after another. */
  public void replace(TimelineEncoder encoder, EventHistory.Contents contents, long dropped)
      throws IOException {
    try {
      if (destination instanceof FileDestination file) {
        file.replace(contentOf(encoder, contents, dropped));
      } else {
        encode(encoder, contents, dropped, () -> drain(encoder));
      }
    } catch (RuntimeException e) {
      throw new IOException(e);
    }
  }

  /** The contents of a ring, as this file or one beside it holds them. */
  FileClaim.Content contentOf(
      TimelineEncoder encoder, EventHistory.Contents contents, long dropped) {
    Path name = Path.of(label());
    return out ->
        encode(
            encoder,
            contents,
            dropped,
            () -> Gzip.write(name, out, encoder.array(), 0, encoder.length()));
  }

  /** Encodes a whole timeline, and has {@code flush} write the encoder's bytes as they gather. */
  private void encode(
      TimelineEncoder encoder, EventHistory.Contents contents, long dropped, IoAction flush)
      throws IOException {
    long now = Clock.nanos();
    if (contents.overwritten() > 0) {
      encoder.appendOverwritten(contents.lastOverwritten());
    }
    long leftOut = 0;
    for (EventCursor events : contents.batches()) {
      while (events.next()) {
        leftOut += encoder.append(events) ? 0 : 1;
        if (encoder.length() >= BYTES_AT_A_TIME) {
          flush.run();
          encoder.clear();
          guard.noteProgress();
        }
      }
    }
    encoder.finish(dropped + leftOut, contents.overwritten(), now);
    flush.run();
  }

  /** Closes the file, so that another writer can have it. */
  public void close() throws IOException {
    destination.close();
  }
}
