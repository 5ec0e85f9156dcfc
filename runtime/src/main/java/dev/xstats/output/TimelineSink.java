package dev.xstats.output;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.xstats.event.Delivery;
import dev.xstats.event.EventCursor;
import dev.xstats.event.Sink;
import dev.xstats.host.Clock;
import dev.xstats.host.Warnings;
import java.io.IOException;

/**
 * Writes a timeline as its events come, in whole packets. A passing error, such as a full heap,
 * costs the events of one delivery. But each packet builds on those before it, so once a write has
 * failed the file stays as it is, and all later events are counted as dropped; only a file that is
 * rotated starts afresh.
 */
public final class TimelineSink implements Sink {
  private final TimelineFile file;
  private final TimelineEncoder encoder;

  @GuardedBy("this")
  private boolean isBroken;

  @GuardedBy("this")
  private boolean isFinished;

  @GuardedBy("this")
  private long missedAndNoted;

  /** The piece that the encoder's packets build on; 0 if a write to it has failed. */
  @GuardedBy("this")
  private long piece = 1;

  @GuardedBy("this")
  private boolean hasWarned;

  /** Makes the sink of a file that has begun. */
  public TimelineSink(TimelineFile file, TimelineEncoder encoder) {
    this.file = file;
    this.encoder = encoder;
  }

  @Override
  public String label() {
    return file.label();
  }

  @Override
  public boolean isTimeline() {
    return true;
  }

  @Override
  public synchronized void take(Delivery delivery) {
    if (isBroken || isFinished) {
      return;
    }
    try {
      write(delivery);
    } catch (IOException e) {
      isBroken = !file.destination.isRotated();
      piece = 0;
      warn(e);
    }
  }

  @GuardedBy("this")
  private void write(Delivery delivery) throws IOException {
    encoder.recover();
    int batchBytes = file.destination.batchBytes();
    EventCursor events = delivery.events();
    boolean more = events.next();
    do {
      followPiece();
      long missed = delivery.missed();
      if (missed > missedAndNoted) {
        encoder.appendDropped(missed, Clock.nanos());
        missedAndNoted = missed;
      }
      int kept = 0;
      int leftOut = 0;
      try {
        for (; more && (kept == 0 || encoder.length() < batchBytes); more = events.next()) {
          if (encoder.append(events)) {
            kept++;
          } else {
            leftOut++;
          }
        }
        drain();
      } catch (RuntimeException | Error e) {
        // Their packets stay in the encoder, and reach the file with the next delivery.
        delivery.settle(kept, true);
        throw e;
      }
      delivery.settle(leftOut, false);
      more &= delivery.settle(kept, true);
    } while (more);
    encoder.forgetEndedThreads();
  }

  @GuardedBy("this")
  private void followPiece() throws IOException {
    if (piece != 0 && file.destination.isRotated()) {
      drain();
    }
    long now = file.destination.pieceToWrite();
    if (now != piece) {
      piece = 0;
      encoder.startPiece(now);
      missedAndNoted = 0;
      piece = now;
    }
  }

  private void drain() throws IOException {
    try {
      file.drain(encoder);
    } catch (RuntimeException e) {
      throw new IOException(e);
    }
  }

  /** Ends and closes the file, given how many events it has missed in all. */
  public synchronized void finish(long dropped) {
    isFinished = true;
    try {
      try {
        if (!isBroken) {
          encoder.recover();
          followPiece();
          encoder.finish(dropped, 0, Clock.nanos());
          drain();
        }
      } finally {
        file.close();
      }
    } catch (IOException | RuntimeException | Error e) {
      warn(e);
    }
  }

  @GuardedBy("this")
  private void warn(Throwable cause) {
    if (hasWarned) {
      return;
    }
    hasWarned = true;
    Warnings.warn(
        "cannot write "
            + label()
            + " ("
            + cause
            + (file.destination.isRotated()
                ? "); events are counted as dropped until it can be"
                : "); the timeline ends here, and later events are counted as dropped"));
  }
}
