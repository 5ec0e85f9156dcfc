package dev.xstats.cli.export;

import dev.xstats.cli.analyze.LinkPlan;
import dev.xstats.cli.analyze.TimelinePrescan;
import dev.xstats.cli.model.CounterTrack;
import dev.xstats.cli.model.EventDetails;
import dev.xstats.cli.model.Position;
import dev.xstats.cli.model.SpanName;
import dev.xstats.cli.model.TimelineRank;
import dev.xstats.cli.model.TimelineThread;
import dev.xstats.host.ThisProcess;
import dev.xstats.output.PerfettoFormat;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/**
 * Writes the Trace Event Format. Its readers hold times as doubles, which would round a wall
 * clock's to 250 ns, so they count from the start of the run.
 */
public final class JsonExport implements TimelineExport {
  private static final int NANOS_SCALE = 3;
  private static final EventDetails UNFINISHED =
      new EventDetails(
          List.of(),
          null,
          List.of(new EventDetails.Argument(PerfettoFormat.UNFINISHED, 1L)),
          false,
          -1);

  private final JsonGenerator json;
  private final TimelinePrescan prescan;
  private final long highestThreadId;
  private long lastOverlapId;

  /** By thread, the name and the category of each open span. */
  private final List<List<Map.Entry<String, String>>> stacks = new ArrayList<>();

  public JsonExport(OutputStream file, TimelinePrescan prescan) {
    this.json = new JsonFactory().createGenerator(ObjectWriteContext.empty(), file);
    this.prescan = prescan;
    this.highestThreadId =
        Math.max(1, prescan.threads().stream().mapToLong(TimelineThread::id).max().orElse(1));
    json.writeStartObject().writeStringProperty("displayTimeUnit", "ns");
    json.writeObjectPropertyStart("otherData");
    json.writeStringProperty("start", Instant.ofEpochSecond(0, prescan.firstTime()).toString());
    json.writeStringProperty("version", "XStats " + ThisProcess.LIBRARY_VERSION);
    json.writeEndObject().writeArrayPropertyStart("traceEvents");
  }

  @Override
  public boolean wantsDetails() {
    return true;
  }

  @Override
  public void rank(TimelineRank rank) {
    open("M", rank.number());
    closeName("process_name", rank.name());
  }

  @Override
  public void note(TimelineRank rank, long time, String text, EventDetails details) {
    open("i", rank.number());
    writeTime(time);
    json.writeStringProperty("s", "p");
    closeEvent(text, PerfettoFormat.NOTE, details);
  }

  @Override
  public void pause(TimelineRank rank, long start, long end, String cause) {
    String id = hex(++lastOverlapId);
    for (String phase : List.of("b", "e")) {
      open(phase, rank.number());
      writeTime(phase.equals("b") ? start : end);
      json.writeObjectPropertyStart("id2").writeStringProperty("local", id).writeEndObject();
      closeEvent(cause, "jvm", EventDetails.NONE);
    }
  }

  @Override
  public void thread(TimelineThread thread) {
    stacks.add(new ArrayList<>(0));
    open("M", thread);
    closeName("thread_name", thread.name());
  }

  @Override
  public void begin(TimelineThread thread, long time, SpanName name, EventDetails details) {
    stacks.get(thread.index()).add(Map.entry(name.text(), categoryOf(name.kind().word(), details)));
    open("B", thread, time);
    closeEvent(name.text(), name.kind().word(), details);
  }

  @Override
  public void end(TimelineThread thread, long time, boolean finished, EventDetails details) {
    open("E", thread, time);
    // Readers pair an end with its begin by name and category.
    List<Map.Entry<String, String>> stack = stacks.get(thread.index());
    Map.Entry<String, String> begun = stack.remove(stack.size() - 1);
    closeEvent(begun.getKey(), begun.getValue(), finished ? details : UNFINISHED);
  }

  @Override
  public void overlap(
      TimelineThread thread,
      long start,
      long end,
      boolean finished,
      SpanName name,
      EventDetails details) {
    String id = hex(++lastOverlapId);
    open("b", thread, start);
    json.writeStringProperty("id", id);
    closeEvent(name.text(), name.kind().word(), details);
    open("e", thread, end);
    json.writeStringProperty("id", id);
    writeName(name.text(), name.kind().word(), details);
    closeEnd(finished);
  }

  @Override
  public void mark(TimelineThread thread, long time, String text, EventDetails details) {
    open("i", thread, time);
    json.writeStringProperty("s", "t");
    closeEvent(text, "mark", details);
  }

  @Override
  public void value(
      TimelineThread thread, long time, CounterTrack track, Number value, EventDetails details) {
    open("C", thread, time);
    writeName(track.name(), "value", details);
    json.writeObjectPropertyStart("args");
    writeArgument(track.unit().isEmpty() ? "value" : track.unit(), value);
    json.writeEndObject().writeEndObject();
  }

  /**
   * Writes a send as a span of no length, since an arrow needs a span at each end and an instant is
   * none.
   */
  @Override
  public void send(TimelineThread thread, long time, long link, long bytes, EventDetails details) {
    LinkPlan.Step step = prescan.nextLink(link);
    openPoint(thread, time);
    writeName(PerfettoFormat.SEND, PerfettoFormat.SEND, details);
    json.writeObjectPropertyStart("args").writeNumberProperty(PerfettoFormat.BYTES, bytes);
    json.writeEndObject().writeEndObject();
    for (int arrow = 0; arrow < step.arrows(); arrow++) {
      open("s", thread, time);
      closeFlow(step.flowId(arrow));
    }
  }

  @Override
  public void receive(TimelineThread thread, long time, long link, EventDetails details) {
    LinkPlan.Step step = prescan.nextLink(link);
    openPoint(thread, time);
    closeEvent(PerfettoFormat.RECEIVE, PerfettoFormat.RECEIVE, details);
    open("f", thread, time);
    json.writeStringProperty("bp", "e");
    closeFlow(step.flowId(step.count()));
  }

  @Override
  public void finish() {
    json.writeEndArray().writeEndObject().writeRaw('\n');
  }

  @Override
  public void close() {
    json.close();
  }

  private void closeEvent(String name, String word, EventDetails details) {
    writeName(name, word, details);
    if (details.cpuNanos() >= 0) {
      json.writeNumberProperty("tts", details.cpuNanos() / 1000);
    }
    Position position = details.position();
    if (position != null || details.continued() || !details.arguments().isEmpty()) {
      json.writeObjectPropertyStart("args");
      details.arguments().forEach(argument -> writeArgument(argument.name(), argument.value()));
      if (position != null) {
        writeArgument("source", position.file() + ":" + position.line());
      }
      if (details.continued()) {
        writeArgument(PerfettoFormat.CONTINUED, 1L);
      }
      json.writeEndObject();
    }
    json.writeEndObject();
  }

  private void open(String phase, int rank) {
    json.writeStartObject().writeStringProperty("ph", phase).writeNumberProperty("pid", rank + 1L);
  }

  private void open(String phase, TimelineThread thread) {
    open(phase, thread.rank());
    long id = thread.isLane() ? highestThreadId - thread.id() : thread.id();
    json.writeNumberProperty("tid", PerfettoFormat.tid(id, thread.rank(), prescan.size()));
  }

  private void open(String phase, TimelineThread thread, long time) {
    open(phase, thread);
    writeTime(time);
  }

  /** Opens a span of no length. As a begin and an end at one time, a reader could swap the two. */
  private void openPoint(TimelineThread thread, long time) {
    open("X", thread, time);
    json.writeNumberProperty("dur", 0);
  }

  private void writeTime(long time) {
    json.writeNumberProperty(
        "ts", BigDecimal.valueOf(Math.max(time - prescan.firstTime(), 0), NANOS_SCALE));
  }

  private void writeName(String name, String word, EventDetails details) {
    json.writeStringProperty("name", name);
    json.writeStringProperty("cat", categoryOf(word, details));
  }

  private static String categoryOf(String word, EventDetails details) {
    return details.categories().isEmpty() ? word : String.join(",", details.categories());
  }

  private void writeArgument(String name, Object value) {
    if (value instanceof Long whole) {
      json.writeNumberProperty(name, whole.longValue());
    } else if (value instanceof Double real) {
      json.writeNumberProperty(name, real.doubleValue());
    } else {
      json.writeStringProperty(name, value.toString());
    }
  }

  private void closeName(String what, String name) {
    json.writeStringProperty("name", what).writeObjectPropertyStart("args");
    json.writeStringProperty("name", name).writeEndObject().writeEndObject();
  }

  private void closeEnd(boolean finished) {
    if (!finished) {
      json.writeObjectPropertyStart("args").writeNumberProperty(PerfettoFormat.UNFINISHED, 1);
      json.writeEndObject();
    }
    json.writeEndObject();
  }

  private void closeFlow(long id) {
    json.writeStringProperty("id", hex(id));
    closeEvent("message", "link", EventDetails.NONE);
  }

  /** An id as text, since a JSON number would lose its last digits. */
  private static String hex(long id) {
    return "0x" + Long.toHexString(id);
  }
}
