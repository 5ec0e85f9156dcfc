package dev.xstats.cli.render;

import static dev.xstats.cli.render.Numbers.counted;
import static dev.xstats.cli.render.Numbers.time;

import dev.xstats.cli.model.CriticalPath;
import dev.xstats.cli.model.Outlier;
import dev.xstats.cli.model.SpanName;
import dev.xstats.cli.model.SpanTotal;
import dev.xstats.cli.model.TimelineSummary;
import dev.xstats.cli.model.TimelineSummary.ThreadUse;
import dev.xstats.cli.model.TimelineThread;
import dev.xstats.text.Escapes;
import java.io.IOException;
import java.io.Writer;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes a timeline's summary as text. */
public final class TimelineReport {
  private final Writer out;
  private final int top;

  /** Makes a report whose lists of spans stop after {@code top} lines. */
  public TimelineReport(Writer out, int top) {
    this.out = out;
    this.top = top;
  }

  public void write(TimelineSummary summary) throws IOException {
    long ranks = summary.threads().stream().map(use -> use.thread().rank()).distinct().count();
    line(
        "Timeline: "
            + counted(summary.threads().size(), "thread")
            + " on "
            + counted(ranks, "rank")
            + ", "
            + time(summary.length()));
    if (summary.threshold() > 0) {
      line(
          "Only spans of at least "
              + time(summary.threshold())
              + " were kept, and every figure is of those alone.");
    }
    if (!summary.threads().isEmpty()) {
      writeUse(summary);
    }
    writeSpans("Top spans", summary.spans());
    writeOpenSpans(summary.spans());
    new MessageReport(out).write(summary.messages());
  }

  public void writeCriticalPath(CriticalPath path) throws IOException {
    line(
        "\nCritical path"
            + (path.isWhole() ? "" : ", its end only")
            + ": "
            + time(path.length())
            + ", with "
            + counted(path.messages(), "message")
            + " in flight for "
            + time(path.inFlight()));
    Grid grid = new Grid(0, List.of("RANK", "TIME", "SHARE"));
    grid.headTail("SPAN");
    for (CriticalPath.Part part : path.parts().subList(0, Math.min(top, path.parts().size()))) {
      SpanName span = part.span();
      grid.add(
          List.of(
              Integer.toString(part.rank()),
              time(part.nanos()),
              Quantities.fixed(100.0 * part.nanos() / path.length(), 1) + "%"),
          span == null ? "(in no span)" : span.text());
    }
    grid.write(out);
    if (path.parts().size() > top) {
      line("and " + (path.parts().size() - top) + " more; --top N lists N");
    }
  }

  public void writeEachThread(TimelineSummary summary) throws IOException {
    for (ThreadUse use : summary.threads()) {
      writeSpans("Spans of " + describe(use.thread()), use.spans());
      if (!use.records().isEmpty()) {
        line(
            use.records().entrySet().stream()
                .map(Object::toString)
                .collect(
                    Collectors.joining(", ", "\nRecords of " + describe(use.thread()) + ": ", "")));
      }
    }
  }

  public void writeOutliers(List<Outlier> outliers) throws IOException {
    line("\nOutliers");
    if (outliers.isEmpty()) {
      line("none: no thread has a span");
    }
    for (Outlier outlier : outliers) {
      TimelineThread thread = outlier.thread();
      String who =
          thread.isLane() ? "rank " + thread.rank() + ", virtual threads" : describe(thread);
      line(who + ": " + time(outlier.distance()) + " from the mean thread");
      writeDifference("more", outlier.above());
      writeDifference("less", outlier.below());
    }
  }

  private void writeDifference(String direction, Outlier.@Nullable Difference difference)
      throws IOException {
    if (difference != null) {
      line(
          "  "
              + direction
              + " time in "
              + Escapes.oneLine(difference.name().text())
              + ": "
              + time(difference.own())
              + ", against a mean of "
              + time(difference.mean()));
    }
  }

  private void writeUse(TimelineSummary summary) throws IOException {
    line("\nUse by thread");
    Grid grid = new Grid(0, List.of("RANK", "THREAD", "USE", "BUSY", "IDLE", "PAUSED", "OTHER"));
    grid.headTail("NAME");
    List<ThreadUse> listed = withBusiestLanes(summary.threads());
    for (ThreadUse use : listed) {
      double share = summary.length() == 0 ? 0 : 100.0 * use.busy() / summary.length();
      grid.add(
          List.of(
              Integer.toString(use.thread().rank()),
              use.thread().label(),
              Quantities.fixed(share, 1) + "%",
              time(use.busy()),
              time(use.idle()),
              time(use.paused()),
              time(summary.length() - use.busy() - use.idle() - use.paused())),
          use.thread().name());
    }
    grid.write(out);
    int leftOut = summary.threads().size() - listed.size();
    if (leftOut > 0) {
      line("and " + counted(leftOut, "more lane") + " of virtual threads; --top N lists N");
    }
  }

  /**
   * The platform threads and only the busiest lanes, since a server has a lane for each request
   * that was in progress at its peak.
   */
  private List<ThreadUse> withBusiestLanes(List<ThreadUse> threads) {
    Set<TimelineThread> busiest =
        threads.stream()
            .filter(use -> use.thread().isLane())
            .sorted(Comparator.comparingLong(ThreadUse::busy).reversed())
            .limit(top)
            .map(ThreadUse::thread)
            .collect(Collectors.toSet());
    return threads.stream()
        .filter(use -> !use.thread().isLane() || busiest.contains(use.thread()))
        .toList();
  }

  private void writeSpans(String title, List<SpanTotal> all) throws IOException {
    List<SpanTotal> spans = all.stream().filter(span -> span.calls() > 0).toList();
    Grid grid = new Grid(1, List.of("KIND", "CALLS", "SELF", "TOTAL", "LONGEST"));
    for (SpanTotal span : first(spans)) {
      grid.add(
          List.of(
              span.name().kind().word(),
              Long.toString(span.calls()),
              time(span.self()),
              time(span.total()),
              time(span.longest())),
          span.name().text());
    }
    writeList(title, grid, spans);
  }

  private void writeOpenSpans(List<SpanTotal> all) throws IOException {
    List<SpanTotal> spans =
        all.stream()
            .filter(span -> span.open() > 0)
            .sorted(Comparator.comparingLong(SpanTotal::openSelf).reversed())
            .toList();
    Grid grid = new Grid(1, List.of("KIND", "CALLS", "SELF"));
    for (SpanTotal span : first(spans)) {
      grid.add(
          List.of(span.name().kind().word(), Long.toString(span.open()), time(span.openSelf())),
          span.name().text());
    }
    writeList("Still open at the end", grid, spans);
  }

  private List<SpanTotal> first(List<SpanTotal> spans) {
    return spans.subList(0, Math.min(top, spans.size()));
  }

  private void writeList(String title, Grid grid, List<SpanTotal> spans) throws IOException {
    if (!spans.isEmpty()) {
      line("\n" + title + (spans.size() > top ? " (" + top + " of " + spans.size() + ")" : ""));
      grid.headTail("NAME");
      grid.write(out);
    }
  }

  private void line(String text) throws IOException {
    out.write(text + "\n");
  }

  private static String describe(TimelineThread thread) {
    String name = Escapes.oneLine(thread.name());
    return "rank " + thread.rank() + ", thread " + thread.label() + " (" + name + ")";
  }
}
