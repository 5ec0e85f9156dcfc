package dev.xstats.output;

import dev.xstats.event.Tracer;
import dev.xstats.host.Clock;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.FlightRecorder;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.Period;
import jdk.jfr.StackTrace;
import jdk.jfr.Timespan;
import jdk.jfr.Timestamp;
import org.jspecify.annotations.Nullable;

/**
 * Commits trace events to the flight recorder. That happens later and on XStats' writer thread, so
 * the time and the thread that JFR notes are not the probe's; each event carries those as fields.
 * Recordings outlive releases: the names of the events and their fields stay as they are.
 */
public final class JfrSink implements CallbackSink.Callback {
  @Category("XStats")
  @StackTrace(false)
  abstract static class Traced extends Event {
    @Label("Time")
    @Description("When the probe ran")
    @Timestamp
    long time;

    @Label("Since Start")
    @Description("The same, from the start of XStats")
    @Timespan
    long sinceStart;

    @Label("Thread Id")
    @Description("The thread that ran the probe")
    long threadId;

    @Label("Category")
    char category;

    @Label("Source File")
    @Nullable String file;

    @Label("Source Line")
    int line;

    @Label("Message")
    @Nullable String message;
  }

  @Name("dev.xstats.Message")
  @Label("XStats Message")
  static final class Message extends Traced {}

  @Name("dev.xstats.Row")
  @Label("XStats Row")
  static final class Row extends Traced {
    @Label("Table")
    @Nullable String table;

    @Label("Row")
    @Nullable String row;

    @Label("Label")
    @Nullable String label;

    @Label("Instance")
    @Nullable String instance;

    @Label("Value")
    @Description("The amount, value, nanoseconds or new level")
    long value;
  }

  @Name("dev.xstats.Flush")
  @Label("XStats Flush")
  @Description("Empties the trace buffers into a chunk before it ends")
  @Category("XStats")
  @StackTrace(false)
  @Period("endChunk")
  static final class Flush extends Event {
    @Label("Dropped")
    @Description("Trace events dropped since the start")
    long dropped;
  }

  private final Tracer tracer;
  private final LineShapes shapes;

  private JfrSink(Tracer tracer, LineShapes shapes) {
    this.tracer = tracer;
    this.shapes = shapes;
  }

  /** Makes the sink, and gives {@code atShutdown} what takes it out of the flight recorder. */
  public static CallbackSink.Callback open(
      Tracer tracer, LineShapes shapes, Consumer<Runnable> atShutdown) {
    if (!FlightRecorder.isAvailable()) {
      throw new IllegalStateException("this JVM has no flight recorder");
    }
    // Here, since on the writer thread so slow a step could pass for a sink that is stuck.
    FlightRecorder.register(Row.class);
    FlightRecorder.register(Message.class);
    JfrSink sink = new JfrSink(tracer, shapes);
    Runnable hook = sink::endChunk;
    FlightRecorder.addPeriodicEvent(Flush.class, hook);
    atShutdown.accept(() -> FlightRecorder.removePeriodicEvent(hook));
    return sink;
  }

  /** Without this a recording would lack its last events: JFR's exit hook races ours. */
  private void endChunk() {
    Flush flush = new Flush();
    flush.begin();
    tracer.flush();
    flush.dropped = tracer.pipeline().dropped();
    flush.commit();
  }

  @Override
  public String name() {
    return "jfr";
  }

  @Override
  public void accept(EventCopy event) {
    Traced traced = event.row() != null ? row(event) : new Message();
    long age = shapes.sinceStart(Clock.nanos()) - event.nanos();
    traced.time = System.currentTimeMillis() - TimeUnit.NANOSECONDS.toMillis(age);
    traced.sinceStart = event.nanos();
    traced.threadId = event.threadId();
    traced.category = event.category();
    traced.file = event.file();
    traced.line = event.sourceLine();
    traced.message = event.message();
    traced.commit();
  }

  private static Row row(EventCopy event) {
    Row row = new Row();
    row.table = event.table();
    row.row = event.row();
    row.label = event.label();
    row.instance = event.instance();
    row.value = event.value();
    return row;
  }
}
