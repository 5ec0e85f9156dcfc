package dev.xstats.cli.analyze;

import dev.xstats.cli.model.CounterTrack;
import dev.xstats.cli.model.EventDetails;
import dev.xstats.cli.model.SpanName;
import dev.xstats.cli.model.TimelineListener;
import dev.xstats.cli.model.TimelineRank;
import dev.xstats.cli.model.TimelineThread;
import java.util.SortedMap;

/** Gives the events of one pass to two listeners that want no details. */
public record Listeners(TimelineListener one, TimelineListener other) implements TimelineListener {
  @Override
  public void rank(TimelineRank rank) {
    one.rank(rank);
    other.rank(rank);
  }

  @Override
  public void note(TimelineRank rank, long time, String text, EventDetails details) {
    one.note(rank, time, text, details);
    other.note(rank, time, text, details);
  }

  @Override
  public void pause(TimelineRank rank, long start, long end, String cause) {
    one.pause(rank, start, end, cause);
    other.pause(rank, start, end, cause);
  }

  @Override
  public void thread(TimelineThread thread) {
    one.thread(thread);
    other.thread(thread);
  }

  @Override
  public void begin(TimelineThread thread, long time, SpanName name, EventDetails details) {
    one.begin(thread, time, name, details);
    other.begin(thread, time, name, details);
  }

  @Override
  public void end(TimelineThread thread, long time, boolean finished, EventDetails details) {
    one.end(thread, time, finished, details);
    other.end(thread, time, finished, details);
  }

  @Override
  public void overlap(
      TimelineThread thread,
      long start,
      long end,
      boolean finished,
      SpanName name,
      EventDetails details) {
    one.overlap(thread, start, end, finished, name, details);
    other.overlap(thread, start, end, finished, name, details);
  }

  @Override
  public void mark(TimelineThread thread, long time, String text, EventDetails details) {
    one.mark(thread, time, text, details);
    other.mark(thread, time, text, details);
  }

  @Override
  public void value(
      TimelineThread thread, long time, CounterTrack track, Number value, EventDetails details) {
    one.value(thread, time, track, value, details);
    other.value(thread, time, track, value, details);
  }

  @Override
  public void send(TimelineThread thread, long time, long link, long bytes, EventDetails details) {
    one.send(thread, time, link, bytes, details);
    other.send(thread, time, link, bytes, details);
  }

  @Override
  public void receive(TimelineThread thread, long time, long link, EventDetails details) {
    one.receive(thread, time, link, details);
    other.receive(thread, time, link, details);
  }

  @Override
  public void records(TimelineThread thread, SortedMap<Integer, Long> countsByCode) {
    one.records(thread, countsByCode);
    other.records(thread, countsByCode);
  }

  @Override
  public void threadEnd(TimelineThread thread, long first, long last) {
    one.threadEnd(thread, first, last);
    other.threadEnd(thread, first, last);
  }
}
