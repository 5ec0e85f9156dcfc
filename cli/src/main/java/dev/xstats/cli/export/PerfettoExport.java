package dev.xstats.cli.export;

import dev.xstats.cli.analyze.LinkPlan;
import dev.xstats.cli.analyze.TimelinePrescan;
import dev.xstats.cli.export.PacketWriter.Sequence;
import dev.xstats.cli.model.CounterTrack;
import dev.xstats.cli.model.EventDetails;
import dev.xstats.cli.model.HeapBudget;
import dev.xstats.cli.model.SpanKind;
import dev.xstats.cli.model.SpanName;
import dev.xstats.cli.model.TimelineRank;
import dev.xstats.cli.model.TimelineThread;
import dev.xstats.output.PerfettoFormat;
import dev.xstats.output.PerfettoFormat.Event;
import dev.xstats.output.PerfettoFormat.Track;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes all ranks as one Perfetto trace, in the layout of a rank's own file and with new ids. */
public final class PerfettoExport implements TimelineExport {
  private interface Writing {
    void run() throws IOException;
  }

  private record Series(int rank, CounterTrack track) {}

  private record Tracks(Sequence own, TimerLanes timers) {}

  private final OutputStream file;
  private final TimelinePrescan prescan;
  private final HeapBudget budget;
  private final PacketWriter out;
  private final Map<Integer, Sequence> processes = new HashMap<>();
  private final Map<Integer, TimerLanes> pauses = new HashMap<>();
  private final Map<Series, Long> counters = new HashMap<>();
  private final List<@Nullable Tracks> threads = new ArrayList<>();

  public PerfettoExport(OutputStream file, TimelinePrescan prescan, HeapBudget budget) {
    this.file = file;
    this.prescan = prescan;
    this.budget = budget;
    this.out = new PacketWriter(file, prescan.start(), budget);
  }

  @Override
  public boolean wantsDetails() {
    return true;
  }

  @Override
  public void rank(TimelineRank rank) {
    Map<String, Object> facts = new LinkedHashMap<>();
    rank.facts().forEach(fact -> facts.put(fact.name(), fact.value()));
    facts.put(PerfettoFormat.FORMAT, (long) PerfettoFormat.VERSION);
    facts.put(PerfettoFormat.RANK, (long) rank.number());
    facts.put(PerfettoFormat.SIZE, (long) prescan.size());
    facts.put(PerfettoFormat.CONVERTED, 1L);
    List<EventDetails.Argument> arguments = new ArrayList<>();
    facts.forEach((name, value) -> arguments.add(new EventDetails.Argument(name, value)));
    write(
        () -> {
          ProtoMessage process = new ProtoMessage().varint(Track.PID, rank.number() + 1L);
          ProtoMessage track = new ProtoMessage().text(Track.DESCRIPTION, rank.description());
          track.message(Track.PROCESS, process.text(Track.PROCESS_NAME, rank.name()));
          processes.put(rank.number(), out.open(track));
        });
    EventDetails details = new EventDetails(List.of(), null, arguments, false, -1);
    note(rank, rank.origin(), PerfettoFormat.START_NOTE, details);
  }

  @Override
  public void note(TimelineRank rank, long time, String text, EventDetails details) {
    write(() -> instant(process(rank.number()), time, text, details, PerfettoFormat.NOTE));
  }

  @Override
  public void pause(TimelineRank rank, long start, long end, String cause) {
    write(
        () -> {
          Sequence lane =
              pauses
                  .computeIfAbsent(
                      rank.number(),
                      key -> new TimerLanes(out, PerfettoFormat.PAUSE_LANE, process(key)))
                  .take(start, end);
          out.name(lane, cause);
          out.details(lane, EventDetails.NONE, "jvm");
          out.write(lane, start, Event.BEGIN);
          out.write(lane, end, Event.END);
        });
  }

  @Override
  public void thread(TimelineThread thread) {
    write(
        () -> {
          ProtoMessage track = new ProtoMessage();
          if (thread.isLane()) {
            track.text(Track.NAME, PerfettoFormat.VIRTUAL_LANE);
            track.varint(Track.PARENT, process(thread.rank()).id);
          } else {
            ProtoMessage own = new ProtoMessage().varint(Track.PID, thread.rank() + 1L);
            own.varint(Track.TID, PerfettoFormat.tid(thread.id(), thread.rank(), prescan.size()));
            track.message(Track.THREAD, own.text(Track.THREAD_NAME, thread.name()));
          }
          Sequence own = out.open(track);
          // A lane is no thread, so it cannot own the timers that virtual threads stopped.
          threads.add(
              new Tracks(
                  own,
                  new TimerLanes(
                      out,
                      PerfettoFormat.TIMER_LANE,
                      thread.isLane() ? process(thread.rank()) : own)));
        });
  }

  @Override
  public void begin(TimelineThread thread, long time, SpanName name, EventDetails details) {
    write(() -> beginOn(tracks(thread).own(), time, name, details));
  }

  @Override
  public void end(TimelineThread thread, long time, boolean finished, EventDetails details) {
    write(
        () -> {
          out.details(tracks(thread).own(), details, "");
          endOn(tracks(thread).own(), time, finished);
        });
  }

  @Override
  public void overlap(
      TimelineThread thread,
      long start,
      long end,
      boolean finished,
      SpanName name,
      EventDetails details) {
    write(
        () -> {
          Sequence lane = tracks(thread).timers().take(start, end);
          beginOn(lane, start, name, details);
          endOn(lane, end, finished);
        });
  }

  @Override
  public void mark(TimelineThread thread, long time, String text, EventDetails details) {
    write(() -> instant(tracks(thread).own(), time, text, details, "mark"));
  }

  @Override
  public void value(
      TimelineThread thread, long time, CounterTrack track, Number value, EventDetails details) {
    write(
        () -> {
          Sequence own = tracks(thread).own();
          out.event().varint(Event.TRACK, counter(new Series(thread.rank(), track), own));
          if (value instanceof Long whole) {
            out.event().varint(Event.LONG_VALUE, whole);
          } else {
            out.event().real(Event.DOUBLE_VALUE, value.doubleValue());
          }
          out.details(own, details, "value");
          out.write(own, time, Event.COUNTER);
        });
  }

  @Override
  public void send(TimelineThread thread, long time, long link, long bytes, EventDetails details) {
    LinkPlan.Step step = prescan.nextLink(link);
    write(
        () -> {
          Sequence own = tracks(thread).own();
          for (int arrow = 0; arrow < step.arrows(); arrow++) {
            out.event().fixed64(Event.FLOW_IDS, step.flowId(arrow));
          }
          out.annotate(own, PerfettoFormat.BYTES, bytes);
          linkEnd(own, time, details, PerfettoFormat.SEND);
        });
  }

  @Override
  public void receive(TimelineThread thread, long time, long link, EventDetails details) {
    LinkPlan.Step step = prescan.nextLink(link);
    long flow = step.flowId(step.count());
    write(
        () -> {
          Sequence own = tracks(thread).own();
          out.event().fixed64(Event.FLOW_IDS, flow);
          if (flow != link) {
            out.annotate(own, PerfettoFormat.LINK, link);
          }
          linkEnd(own, time, details, PerfettoFormat.RECEIVE);
        });
  }

  @Override
  public void threadEnd(TimelineThread thread, long first, long last) {
    Tracks tracks = tracks(thread);
    out.release(tracks.own());
    tracks.timers().release();
    threads.set(thread.index(), null);
  }

  @Override
  public void finish() throws IOException {
    out.flush();
  }

  @Override
  public void close() throws IOException {
    file.close();
  }

  private void beginOn(Sequence on, long time, SpanName name, EventDetails details)
      throws IOException {
    out.name(on, name.text());
    out.details(on, details, name.kind() == SpanKind.CALL ? "" : name.kind().word());
    out.write(on, time, Event.BEGIN);
  }

  private void endOn(Sequence on, long time, boolean finished) throws IOException {
    if (!finished) {
      out.annotate(on, PerfettoFormat.UNFINISHED, 1L);
    }
    out.write(on, time, Event.END);
  }

  private void instant(Sequence on, long time, String text, EventDetails details, String word)
      throws IOException {
    out.event().text(Event.NAME, text);
    out.details(on, details, word);
    out.write(on, time, Event.INSTANT);
  }

  private void linkEnd(Sequence on, long time, EventDetails details, String word)
      throws IOException {
    out.name(on, word);
    out.details(on, details, word);
    out.write(on, time, Event.INSTANT);
  }

  private long counter(Series series, Sequence on) throws IOException {
    Long uuid = counters.get(series);
    if (uuid == null) {
      budget.take(HeapBudget.entryWith(series.track().name()));
      ProtoMessage counter = new ProtoMessage();
      if (series.track().unit().equals(CounterTrack.BYTES)) {
        counter.varint(Track.UNIT, Track.UNIT_BYTES);
      } else if (!series.track().unit().isEmpty()) {
        counter.text(Track.UNIT_NAME, series.track().unit());
      }
      ProtoMessage track = new ProtoMessage().text(Track.NAME, series.track().name());
      track.varint(Track.PARENT, process(series.rank()).id).message(Track.COUNTER, counter);
      uuid = out.describe(on, track);
      counters.put(series, uuid);
    }
    return uuid;
  }

  private Sequence process(int rank) {
    return Objects.requireNonNull(processes.get(rank));
  }

  private Tracks tracks(TimelineThread thread) {
    return Objects.requireNonNull(threads.get(thread.index()));
  }

  private static void write(Writing writing) {
    try {
      writing.run();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
