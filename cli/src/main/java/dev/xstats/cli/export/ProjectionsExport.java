package dev.xstats.cli.export;

import static dev.xstats.cli.export.LogRecords.line;
import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.xstats.cli.analyze.LinkPlan;
import dev.xstats.cli.analyze.TimelinePrescan;
import dev.xstats.cli.model.BadInputException;
import dev.xstats.cli.model.CounterTrack;
import dev.xstats.cli.model.EventDetails;
import dev.xstats.cli.model.HeapBudget;
import dev.xstats.cli.model.Notices;
import dev.xstats.cli.model.ProjectionsFormat;
import dev.xstats.cli.model.SpanKind;
import dev.xstats.cli.model.SpanName;
import dev.xstats.cli.model.TimelineThread;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Writes a Projections set of version 11.0, with a processor for each thread. */
public final class ProjectionsExport implements TimelineExport {
  private static final String NAME = "timeline";
  private static final Pattern OWN_FILE = Pattern.compile(NAME + "\\.(sts|projrc|\\d+\\.log)");
  private static final long NANOS_PER_MICRO = 1000;

  /**
   * The most user events. The viewer lists every one, so past this many a mark with a new text is a
   * note.
   */
  private static final int MAX_EVENTS_FOR_MARKS = 1000;

  private final Path folder;
  private final TimelinePrescan prescan;
  private final Notices notices;
  private final List<TimelineThread> processors;
  private final ProcessorLog[] logs;
  private final StsWriter names;
  private final LogRecords records;
  private long valuesLeftOut;

  /**
   * Starts a set in a folder, which must be new or empty, or hold only an earlier set, which is
   * replaced.
   */
  public ProjectionsExport(Path folder, TimelinePrescan prescan, HeapBudget budget, Notices notices)
      throws IOException {
    if (prescan.threads().isEmpty()) {
      throw new BadInputException("the timeline has no thread, and a Projections set needs one");
    }
    this.folder = folder;
    this.prescan = prescan;
    this.notices = notices;
    processors = prescan.threads().stream().sorted(TimelineThread.ORDER).toList();
    names = new StsWriter(budget);
    records = new LogRecords(processors.size());
    logs = new ProcessorLog[processors.size()];
    for (int pe = 0; pe < logs.length; pe++) {
      logs[processors.get(pe).index()] = new ProcessorLog(pe, records, names);
    }
    names.entry(ProcessorLog.RECEIVE);
    clearFolder();
  }

  @Override
  public boolean wantsDetails() {
    return true;
  }

  @Override
  public void begin(TimelineThread thread, long time, SpanName name, EventDetails details) {
    logs[thread.index()].begin(micros(time), name, details);
  }

  @Override
  public void end(TimelineThread thread, long time, boolean finished, EventDetails details) {
    logs[thread.index()].end(micros(time), finished, details);
  }

  /**
   * Writes the span as a pair of user events, which needs no nested id: the viewer takes those for
   * virtual processors.
   */
  @Override
  public void overlap(
      TimelineThread thread,
      long start,
      long end,
      boolean finished,
      SpanName name,
      EventDetails details) {
    ProcessorLog log = logs[thread.index()];
    int id = names.event(name);
    if (finished) {
      String first = line(ProjectionsFormat.USER_PAIR, id, micros(start), 0, log.pe(), 0);
      String second = line(ProjectionsFormat.USER_PAIR, id, micros(end), 0, log.pe(), 0);
      log.add(micros(end), 2, first + second);
    } else {
      long time = micros(start);
      log.add(time, 1, line(ProjectionsFormat.BEGIN_USER_SPAN, id, time, 0, log.pe(), 0));
    }
  }

  @Override
  public void mark(TimelineThread thread, long time, String text, EventDetails details) {
    ProcessorLog log = logs[thread.index()];
    long at = micros(time);
    SpanName name = new SpanName(SpanKind.USER, text);
    if (!details.categories().contains("message")
        && (names.events() < MAX_EVENTS_FOR_MARKS || names.hasEvent(name))) {
      log.add(at, 1, line(ProjectionsFormat.USER_EVENT, names.event(name), at, 0, log.pe()));
    } else {
      // The viewer would put an entry's name in place of <EP 5>.
      String note = StsWriter.ascii(text).replace("<EP", "< EP");
      log.add(at, 1, ProjectionsFormat.NOTE + " " + at + " " + note.length() + " " + note + "\n");
    }
  }

  @Override
  public void value(
      TimelineThread thread, long time, CounterTrack track, Number value, EventDetails details) {
    ProcessorLog log = logs[thread.index()];
    long at = micros(time);
    if (track.equals(CounterTrack.HEAP) && value instanceof Long bytes) {
      log.add(at, 1, line(ProjectionsFormat.MEMORY, bytes, at));
    } else if (Double.isFinite(value.doubleValue())) {
      String digits = new BigDecimal(value.toString()).toPlainString();
      String rest = line(log.pe(), names.statistic(track.name()));
      log.add(at, 1, ProjectionsFormat.STATISTIC + " " + at + " -1 " + digits + " " + rest);
    } else {
      valuesLeftOut++;
    }
  }

  @Override
  public void send(TimelineThread thread, long time, long link, long bytes, EventDetails details) {
    ProcessorLog log = logs[thread.index()];
    LinkPlan.Step step = prescan.nextLink(link);
    SpanName target = prescan.receivingSpan(step);
    int entry =
        names.entry(
            target != null && ProcessorLog.isEntry(target.kind()) ? target : ProcessorLog.RECEIVE);
    long at = micros(time);
    String fields =
        line(ProcessorLog.MESSAGE_TYPE, entry, at, step.serial(), log.pe(), step.bytes(), 0);
    log.add(
        at,
        1,
        step.count() > 1
            ? ProjectionsFormat.BROADCAST + " " + fields.strip() + " " + line(step.arrows())
            : ProjectionsFormat.CREATION + " " + fields);
  }

  @Override
  public void receive(TimelineThread thread, long time, long link, EventDetails details) {
    LinkPlan.Step step = prescan.nextLink(link);
    if (step.sender() != LinkPlan.NONE) {
      int sender = logs[step.sender()].pe();
      logs[thread.index()].receive(
          micros(time), new ProcessorLog.Cause(step.serial(), sender, step.bytes()));
    }
  }

  @Override
  public void finish() throws IOException {
    long end = micros(prescan.lastTime());
    for (int pe = 0; pe < logs.length; pe++) {
      try (Writer out = create(pe + ".log")) {
        records.write(pe, micros(prescan.firstTime()), end, out);
      }
    }
    try (Writer out = create("projrc")) {
      out.write("RC_GLOBAL_END_TIME " + Math.max(1, end) + "\nRC_OUTLIER_FILTERED false\n");
    }
    try (Writer out = create("sts")) {
      names.write(out, processors, prescan.firstTime());
    }
    if (valuesLeftOut > 0) {
      notices.add("left out " + valuesLeftOut + " values that are NaN or infinite");
    }
  }

  @Override
  public void close() {
    records.close();
  }

  /**
   * Deletes an earlier set and refuses other files, since the viewer takes any with a like name for
   * a part of the set.
   */
  private void clearFolder() throws IOException {
    if (Files.exists(folder) && !Files.isDirectory(folder)) {
      throw new BadInputException(
          folder + ": a Projections set needs a folder, and this is a file");
    }
    List<Path> entries;
    try (Stream<Path> listed = Files.list(Files.createDirectories(folder))) {
      entries = listed.sorted().toList();
    }
    for (Path entry : entries) {
      if (!OWN_FILE.matcher(String.valueOf(entry.getFileName())).matches()) {
        throw new BadInputException(
            folder + ": a Projections set needs a folder of its own, and this has " + entry);
      }
    }
    for (Path entry : entries) {
      Files.delete(entry);
    }
  }

  private Writer create(String ending) throws IOException {
    return Files.newBufferedWriter(folder.resolve(NAME + "." + ending), US_ASCII);
  }

  private long micros(long time) {
    return Math.max(time - prescan.firstTime(), 0) / NANOS_PER_MICRO;
  }
}
