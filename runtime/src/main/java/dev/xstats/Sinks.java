package dev.xstats;

import dev.xstats.lifecycle.Launcher;
import dev.xstats.output.CallbackSink;
import java.util.List;
import java.util.Objects;

/** Ready-made sinks for {@link XStats#addSink}. Files and streams are set by {@code TRACEFILE}. */
public final class Sinks {
  private Sinks() {}

  /** A sink that logs each event's line at level {@code INFO}. */
  public static TraceSink logger(System.Logger logger) {
    Objects.requireNonNull(logger, "logger");
    return event -> logger.log(System.Logger.Level.INFO, event.line());
  }

  /**
   * The sink that commits events to the JDK's flight recorder, as {@code dev.xstats.Row} and {@code
   * dev.xstats.Message}. Without the module {@code jdk.jfr} it discards them, after one warning.
   */
  public static TraceSink jfr() {
    CallbackSink.Callback jfr = Launcher.engine().optionalModules().jfr();
    return jfr == null ? event -> {} : event -> jfr.accept(EventView.copyOf(event));
  }

  /**
   * A sink that keeps the newest events.
   *
   * @throws IllegalArgumentException if {@code capacity} is below 1
   */
  public static Memory memory(int capacity) {
    return new MemorySink(capacity);
  }

  /** Keeps the newest events. Reading it flushes first. Only XStats implements this interface. */
  public interface Memory extends TraceSink {
    /** The events, oldest first. */
    List<TraceEvent> events();

    /** Their lines. */
    default List<String> lines() {
      return events().stream().map(TraceEvent::line).toList();
    }

    /** How many older events have made way for these. */
    long overwritten();
  }
}
