package dev.xstats.cli.render;

import static dev.xstats.cli.render.JsonTree.each;
import static dev.xstats.cli.render.JsonTree.object;

import dev.xstats.cli.model.Figures;
import dev.xstats.cli.model.RunFindings;
import dev.xstats.cli.model.RunFindings.Frame;
import dev.xstats.cli.model.RunFindings.Job;
import dev.xstats.cli.model.RunFindings.Profile;
import dev.xstats.cli.model.TimelineSketch;
import dev.xstats.cli.model.TraceSection;
import dev.xstats.cli.model.Unit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** What the page's scripts are given. Every time is in nanoseconds, and has the unit {@code ns}. */
final class PageData {
  static final String NANOS = "ns";

  private static final int LINES_OF_A_ROW = 200;
  private static final int TRACED_ROWS = 2_000;
  private static final int LINES = 20_000;
  private static final int MESSAGES = 2_000;

  private final List<String> notes;

  private PageData(List<String> warnings) {
    notes = new ArrayList<>(warnings);
  }

  static Object of(RunFindings run) {
    PageData data = new PageData(run.warnings());
    Job job = run.job();
    TimelineSketch timeline = run.timeline();
    return object(
        "source", run.source(),
        "job", job == null ? null : PageRows.of(job, data.notes::add),
        "timeline", timeline == null ? null : PageTimeline.of(timeline, data.notes::add),
        "profiles", each(run.profiles(), PageData::profile),
        "lines", data.lines(run.lines()),
        "filesRead", run.filesRead(),
        "unreadable", firstOf(run.unreadable()),
        "notes", firstOf(data.notes),
        "passedOver", firstOf(run.passedOver()));
  }

  private static Object firstOf(List<String> messages) {
    return object("count", messages.size(), "first", messages.stream().limit(MESSAGES).toList());
  }

  private static Object profile(Profile profile) {
    double scale = profile.isTime() ? 1e3 : 1;
    String metric = profile.metric().isEmpty() && profile.isTime() ? "TIME" : profile.metric();
    return object(
        "metric", metric,
        "unit", profile.isTime() ? NANOS : metric.endsWith("BYTES") ? "bytes" : "",
        "threads", profile.threads(),
        "tree", each(profile.tree(), frame -> frame(frame, scale)),
        "functions", each(profile.functions(), frame -> frame(frame, scale)));
  }

  private static Object frame(Frame frame, double scale) {
    return object(
        "depth", frame.depth(),
        "name", frame.name(),
        "calls", frame.figures().calls(),
        "self", Math.rint(frame.figures().exclusive() * scale),
        "total", Math.rint(frame.figures().inclusive() * scale),
        "probes", frame.isMostlyProbeCost() ? true : null);
  }

  private List<Object> lines(List<TraceSection> sections) {
    List<Object> tables = new ArrayList<>();
    List<TraceSection> used =
        sections.stream()
            .filter(section -> !section.rows().isEmpty() && !repeatsRows(section, sections))
            .toList();
    if (used.size() > TRACED_ROWS) {
      notes.add(
          "source lines are shown for the "
              + TRACED_ROWS
              + " of "
              + used.size()
              + " rows with most events");
      used =
          used.stream()
              .sorted(Comparator.comparingLong(PageData::events).reversed())
              .limit(TRACED_ROWS)
              .toList();
    }
    int limit = Math.min(LINES_OF_A_ROW, LINES / Math.max(1, used.size()));
    if (used.stream().anyMatch(section -> section.rows().size() > limit)) {
      notes.add("each row has its " + limit + " hottest source lines");
    }
    for (TraceSection section : used) {
      double scale = section.unit() == Unit.MICROSECONDS ? 1e3 : 1;
      List<TraceSection.Row> hottest =
          section.rows().stream()
              .sorted(Comparator.comparingDouble(row -> -row.figures().total()))
              .limit(limit)
              .toList();
      tables.add(
          object(
              "title",
              section.title(),
              "unit",
              switch (section.unit()) {
                case MICROSECONDS -> NANOS;
                case BYTES -> "bytes";
                case NUMBER -> "";
              },
              "total",
              scale * section.rows().stream().mapToDouble(row -> row.figures().total()).sum(),
              "lines",
              each(hottest, row -> line(row, scale))));
    }
    return tables;
  }

  /** The tables of gets, puts and barriers add to those of rows only for GASNet's free text. */
  private static boolean repeatsRows(TraceSection section, List<TraceSection> all) {
    return !isOfARow(section)
        && events(section)
            <= all.stream()
                .filter(other -> isOfARow(other) && other.title().startsWith(section.title()))
                .mapToLong(PageData::events)
                .sum();
  }

  /** The type of a row's line is its category's letter. */
  private static boolean isOfARow(TraceSection section) {
    return section.rows().stream().allMatch(row -> row.type().length() == 1);
  }

  private static long events(TraceSection section) {
    return section.rows().stream().mapToLong(row -> row.figures().count()).sum();
  }

  private static Object line(TraceSection.Row row, double scale) {
    Figures figures = row.figures();
    return object(
        "file", row.position().file(),
        "line", row.position().line(),
        "type", row.type(),
        "calls", row.calls(),
        "total", figures.total() * scale,
        "mean", figures.average() * scale,
        "max", figures.max() * scale);
  }
}
