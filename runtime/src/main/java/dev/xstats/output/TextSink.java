package dev.xstats.output;

import dev.xstats.event.Delivery;
import dev.xstats.event.Events;
import dev.xstats.event.Sink;
import dev.xstats.format.TraceText;
import dev.xstats.text.Utf8Buffer;
import java.io.IOException;
import java.util.function.BiConsumer;

/** Writes a trace to a destination, each batch in one piece. */
final class TextSink implements Sink {
  private final Destination destination;
  private final TraceText text;
  private final BiConsumer<Destination, IOException> failures;
  private final Utf8Buffer buffer = new Utf8Buffer();
  private String unwrittenBanner;
  private long missedAndNoted;

  TextSink(
      Destination destination,
      String banner,
      TraceText text,
      BiConsumer<Destination, IOException> failures) {
    this.destination = destination;
    this.unwrittenBanner = banner;
    this.text = text;
    this.failures = failures;
  }

  @Override
  public String label() {
    return destination.label();
  }

  @Override
  public void take(Delivery delivery) {
    buffer.clear();
    buffer.text(unwrittenBanner);
    long missed = delivery.missed();
    if (missed > missedAndNoted) {
      text.appendDropped(missed - missedAndNoted, buffer);
    }
    int count = 0;
    for (Events events = delivery.events(); events.next(); count++) {
      text.append(events, buffer);
    }
    if (buffer.length() > 0) {
      try {
        destination.write(buffer.array(), buffer.length());
        unwrittenBanner = "";
        missedAndNoted = Math.max(missedAndNoted, missed);
        delivery.settle(count, true);
      } catch (IOException e) {
        delivery.settle(count, false);
        failures.accept(destination, e);
      }
    }
  }
}
