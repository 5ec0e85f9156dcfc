package dev.xstats.output;

import dev.xstats.event.Delivery;
import dev.xstats.event.Events;
import dev.xstats.event.Sink;
import dev.xstats.host.Clock;
import dev.xstats.host.Warnings;
import java.io.IOException;

/**
 * Writes a timeline as its events come, in whole packets. Each packet builds on those before it, so
 * after one failure the file stays as it is, and all later events are counted as dropped.
 */
public final class TimelineSink implements Sink {
  private final TimelineFile file;
  private final TimelineEncoder encoder;
  private boolean isBroken;
  private boolean isFinished;
  private long missedAndNoted;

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
    // It stays set if anything is thrown, which may leave half a packet in the encoder.
    isBroken = true;
    try {
      write(delivery);
      isBroken = false;
    } catch (IOException e) {
      warn(e);
    }
  }

  private void write(Delivery delivery) throws IOException {
    int pieceBytes = file.mayBlock() ? Destination.PIECE_BYTES : Integer.MAX_VALUE;
    long missed = delivery.missed();
    if (missed > missedAndNoted) {
      missedAndNoted = missed;
      encoder.appendDropped(missed, Clock.nanos());
    }
    Events events = delivery.events();
    boolean more = events.next();
    do {
      int kept = 0;
      int leftOut = 0;
      for (; more && (kept == 0 || encoder.length() < pieceBytes); more = events.next()) {
        if (encoder.append(events)) {
          kept++;
        } else {
          leftOut++;
        }
      }
      TimelineFile.drain(encoder, file.destination);
      delivery.settle(leftOut, false);
      more &= delivery.settle(kept, true);
    } while (more);
    encoder.forgetEndedThreads();
  }

  /** Ends and closes the file, given how many events it has missed in all. */
  public synchronized void finish(long dropped) {
    isFinished = true;
    try {
      try {
        if (!isBroken) {
          encoder.finish(dropped, 0, Clock.nanos());
          TimelineFile.drain(encoder, file.destination);
        }
      } finally {
        file.close();
      }
    } catch (IOException e) {
      warn(e);
    }
  }

  private void warn(IOException cause) {
    Warnings.warn(
        "cannot write "
            + label()
            + " ("
            + cause
            + "); the timeline ends here, and later events are counted as dropped");
  }
}
