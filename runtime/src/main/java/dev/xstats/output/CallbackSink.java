package dev.xstats.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.xstats.event.Delivery;
import dev.xstats.event.EventCursor;
import dev.xstats.event.EventRecords;
import dev.xstats.event.Sink;
import dev.xstats.host.Warnings;
import dev.xstats.model.RowName;
import dev.xstats.text.Messages;
import dev.xstats.text.Utf8Buffer;
import java.io.IOException;

/** Hands events as objects to code that is not ours, and keeps that code's failures to itself. */
public final class CallbackSink implements Sink {
  /** Takes the events, one at a time. */
  public interface Callback {
    /** The name to use in warnings. */
    String name();

    /** Takes one event. */
    void accept(EventCopy event) throws IOException;

    /** Writes out whatever it holds. */
    default void flush() throws IOException {}
  }

  private final Callback callback;
  private final LineShapes shapes;
  private final EventLines lines;
  private final Utf8Buffer buffer = new Utf8Buffer();
  private boolean warned;

  /** Wraps a callback. */
  public CallbackSink(Callback callback, LineShapes shapes) {
    this.callback = callback;
    this.shapes = shapes;
    this.lines = new EventLines(shapes);
  }

  @Override
  public String label() {
    return "the trace sink " + callback.name();
  }

  @Override
  public void take(Delivery delivery) {
    for (EventCursor events = delivery.events(); events.next(); ) {
      if (!delivery.settle(1, accept(copy(events)))) {
        return;
      }
    }
    if (delivery.flushes()) {
      try {
        callback.flush();
      } catch (Throwable thrown) {
        warn(thrown);
      }
    }
  }

  private boolean accept(EventCopy event) {
    try {
      callback.accept(event);
      return true;
    } catch (Throwable thrown) {
      warn(thrown);
      return false;
    }
  }

  private void warn(Throwable thrown) {
    if (!warned) {
      Warnings.warn(
          label()
              + " threw "
              + Messages.describe(thrown)
              + "; the events that it refuses are counted as dropped");
      warned = true;
    }
  }

  private EventCopy copy(EventCursor event) {
    buffer.clear();
    int prefixBytes = lines.append(event, buffer);
    RowName row = event.kind() == EventRecords.MESSAGE ? null : event.row();
    return new EventCopy(
        shapes.rank(),
        event.thread(),
        shapes.sinceStart(event.nanos()),
        event.category(),
        row == null ? 0 : event.value(),
        new String(buffer.array(), prefixBytes, buffer.length() - prefixBytes, UTF_8),
        buffer.toString(),
        event.hasPosition() ? event.line() : 0,
        event.hasPosition() ? event.file() : null,
        row == null ? null : row.table(),
        row == null ? null : row.row().name(),
        row == null || row.label().isEmpty() ? null : row.label(),
        event.instance());
  }
}
