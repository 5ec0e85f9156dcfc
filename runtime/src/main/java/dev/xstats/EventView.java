package dev.xstats;

import dev.xstats.output.CallbackSink;
import dev.xstats.output.EventCopy;
import java.io.IOException;
import java.util.Optional;

/** A trace event as users see it. */
record EventView(
    int rank,
    long threadId,
    long nanos,
    char category,
    Optional<SourceLine> sourceLine,
    Optional<String> table,
    Optional<String> row,
    Optional<String> label,
    Optional<String> instance,
    long value,
    String message,
    String line)
    implements TraceEvent {

  /** What gives a program's sink the runtime's events. */
  static CallbackSink.Callback deliveringTo(TraceSink sink) {
    return new CallbackSink.Callback() {
      @Override
      public String name() {
        return sink.getClass().getName();
      }

      @Override
      public void accept(EventCopy event) throws IOException {
        sink.accept(of(event));
      }

      @Override
      public void flush() throws IOException {
        sink.flush();
      }
    };
  }

  private static TraceEvent of(EventCopy event) {
    return new EventView(
        event.rank(),
        event.threadId(),
        event.nanos(),
        event.category(),
        Optional.ofNullable(event.file()).map(file -> new SourceLineView(file, event.sourceLine())),
        Optional.ofNullable(event.table()),
        Optional.ofNullable(event.row()),
        Optional.ofNullable(event.label()),
        Optional.ofNullable(event.instance()),
        event.value(),
        event.message(),
        event.line());
  }

  /** An event that the program hands back, as the runtime's own sinks take it. */
  static EventCopy copyOf(TraceEvent event) {
    return new EventCopy(
        event.rank(),
        event.threadId(),
        event.nanos(),
        event.category(),
        event.value(),
        event.message(),
        event.line(),
        event.sourceLine().map(SourceLine::line).orElse(0),
        event.sourceLine().map(SourceLine::file).orElse(null),
        event.table().orElse(null),
        event.row().orElse(null),
        event.label().orElse(null),
        event.instance().orElse(null));
  }

  @Override
  public String toString() {
    return line;
  }
}
