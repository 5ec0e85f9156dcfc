package dev.xstats.output;

import dev.xstats.event.Delivery;
import dev.xstats.event.EventCursor;
import dev.xstats.event.Sink;
import dev.xstats.text.Utf8Buffer;
import java.io.IOException;
import java.util.function.BiConsumer;

/** Writes a trace to a destination: a batch at a time, or in small pieces where it may block. */
final class TextSink implements Sink {
  private final Destination destination;
  private final TraceText text;
  private final BiConsumer<Destination, Exception> failures;
  private final Utf8Buffer buffer = new Utf8Buffer();
  private String unwrittenBanner;
  private long missedAndNoted;
  private long piece = 1;

  TextSink(
      Destination destination,
      String banner,
      TraceText text,
      BiConsumer<Destination, Exception> failures) {
    this.destination = destination;
    this.unwrittenBanner = banner;
    this.text = text;
    this.failures = failures;
    // Writing the banner now shows at once whether the file can be written.
    if (!destination.mayBlock()) {
      buffer.text(banner);
      writeBuffer();
    }
  }

  @Override
  public String label() {
    return destination.label();
  }

  @Override
  public void take(Delivery delivery) {
    // An error in the last delivery may have discarded text before it was written.
    text.confirm(false);
    int batchBytes = destination.batchBytes();
    EventCursor events = delivery.events();
    boolean more = events.next();
    do {
      boolean isReady = followPiece();
      long missed = Math.max(missedAndNoted, delivery.missed());
      buffer.clear();
      buffer.text(unwrittenBanner);
      if (missed > missedAndNoted) {
        text.appendDropped(missed - missedAndNoted, buffer);
      }
      int count = 0;
      for (; more && (count == 0 || buffer.length() < batchBytes); more = events.next(), count++) {
        text.append(events, buffer);
      }
      boolean written = buffer.length() == 0 || (isReady && writeBuffer());
      text.confirm(written);
      missedAndNoted = written ? missed : missedAndNoted;
      more &= delivery.settle(count, written);
    } while (more);
  }

  /** Returns false if a new piece is due and cannot be started. */
  private boolean followPiece() {
    try {
      long now = destination.pieceToWrite();
      if (now != piece) {
        text.forgetThreads();
        piece = now;
      }
      return true;
    } catch (IOException | RuntimeException e) {
      failures.accept(destination, e);
      return false;
    }
  }

  private boolean writeBuffer() {
    try {
      destination.write(buffer.array(), 0, buffer.length());
      unwrittenBanner = "";
      return true;
    } catch (IOException | RuntimeException e) {
      failures.accept(destination, e);
      return false;
    }
  }
}
