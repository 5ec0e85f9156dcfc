package dev.xstats.facade;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.xstats.TraceEvent;
import dev.xstats.TraceSink;
import dev.xstats.event.Delivery;
import dev.xstats.event.Events;
import dev.xstats.event.Records;
import dev.xstats.event.Sink;
import dev.xstats.host.Warnings;
import dev.xstats.model.RowName;
import dev.xstats.output.EventLines;
import dev.xstats.output.LineShapes;
import dev.xstats.text.Messages;
import dev.xstats.text.Utf8Buffer;
import java.util.Optional;

/** Hands events to a program's sink, one at a time, and keeps its failures to itself. */
public final class UserSink implements Sink {
  private final TraceSink sink;
  private final LineShapes shapes;
  private final EventLines lines;
  private final Utf8Buffer buffer = new Utf8Buffer();
  private boolean warned;

  /** Wraps a sink. */
  public UserSink(TraceSink sink, LineShapes shapes) {
    this.sink = sink;
    this.shapes = shapes;
    this.lines = new EventLines(shapes);
  }

  @Override
  public String label() {
    return "the trace sink " + sink.getClass().getName();
  }

  @Override
  public void take(Delivery delivery) {
    for (Events events = delivery.events(); events.next(); ) {
      if (!delivery.settle(1, accept(view(events)))) {
        return;
      }
    }
    if (delivery.flushes()) {
      try {
        sink.flush();
      } catch (Throwable thrown) {
        warn(thrown);
      }
    }
  }

  private boolean accept(TraceEvent event) {
    try {
      sink.accept(event);
      return true;
    } catch (Throwable thrown) {
      warn(thrown);
      return false;
    }
  }

  private void warn(Throwable thrown) {
    if (!warned) {
      warned = true;
      Warnings.warn(
          label()
              + " threw "
              + Messages.describe(thrown)
              + "; the events that it refuses are counted as dropped");
    }
  }

  private TraceEvent view(Events event) {
    buffer.clear();
    int prefixBytes = lines.append(event, buffer);
    Optional<RowName> row =
        event.kind() == Records.MESSAGE ? Optional.empty() : Optional.of(event.row());
    return new EventView(
        shapes.rank(),
        event.thread(),
        shapes.sinceStart(event.nanos()),
        event.category(),
        event.hasPosition()
            ? Optional.of(new SourceLineView(event.file(), event.line()))
            : Optional.empty(),
        row.map(RowName::table),
        row.map(name -> name.row().name()),
        row.map(RowName::label).filter(label -> !label.isEmpty()),
        Optional.ofNullable(event.instance()),
        row.isPresent() ? event.value() : 0,
        new String(buffer.array(), prefixBytes, buffer.length() - prefixBytes, UTF_8),
        buffer.toString());
  }
}
