package dev.xstats.cli.render;

import static dev.xstats.cli.render.JsonTree.each;
import static dev.xstats.cli.render.JsonTree.object;

import dev.xstats.cli.model.Figures;
import dev.xstats.cli.model.Notices;
import dev.xstats.cli.model.TraceSection;
import dev.xstats.cli.model.Unit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The part of the page's data that comes from traces. */
final class PageLines {
  private static final int LINES_OF_A_ROW = 200;
  private static final int TRACED_ROWS = 2_000;
  private static final int LINES = 20_000;

  private PageLines() {}

  static List<Object> of(List<TraceSection> sections, Notices limits) {
    List<Object> tables = new ArrayList<>();
    List<TraceSection> used =
        sections.stream()
            .filter(section -> !section.rows().isEmpty() && !repeatsRows(section, sections))
            .toList();
    if (used.size() > TRACED_ROWS) {
      limits.add(
          "source lines are shown for the "
              + TRACED_ROWS
              + " of "
              + used.size()
              + " rows with most events");
      used =
          used.stream()
              .sorted(Comparator.comparingLong(PageLines::events).reversed())
              .limit(TRACED_ROWS)
              .toList();
    }
    int limit = Math.min(LINES_OF_A_ROW, LINES / Math.max(1, used.size()));
    if (used.stream().anyMatch(section -> section.rows().size() > limit)) {
      limits.add("each row has its " + limit + " hottest source lines");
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
                case MICROSECONDS -> PageData.NANOS;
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

  /**
   * Whether a table of gets, puts or barriers only repeats the tables of rows. It adds to them only
   * for GASNet's free text.
   */
  private static boolean repeatsRows(TraceSection section, List<TraceSection> all) {
    return !isOfARow(section)
        && events(section)
            <= all.stream()
                .filter(
                    other ->
                        isOfARow(other)
                            && other.title().replaceFirst(".*\\.", "").startsWith(section.title()))
                .mapToLong(PageLines::events)
                .sum();
  }

  /** Whether a table is that of one row, whose lines have a category letter as their type. */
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
