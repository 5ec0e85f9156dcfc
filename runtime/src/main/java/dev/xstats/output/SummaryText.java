package dev.xstats.output;

import dev.xstats.model.Coverage;
import dev.xstats.model.InstanceReading;
import dev.xstats.model.OpenCall;
import dev.xstats.model.Reading;
import dev.xstats.model.RowReading;
import dev.xstats.model.RowSpec;
import dev.xstats.model.StatKind;
import dev.xstats.model.Statistics;
import dev.xstats.model.TableReading;
import dev.xstats.model.TaskReading;
import dev.xstats.model.TotalSpec;
import dev.xstats.text.Columns;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;

/** The text summary, in GASNet's shapes. */
public final class SummaryText {
  private static final String RULE = "-".repeat(80);
  private static final String TITLE = "XStats Statistical Summary:";

  private final LineShapes shapes;
  private final StringBuilder text = new StringBuilder();

  private SummaryText(LineShapes shapes) {
    this.shapes = shapes;
  }

  /**
   * The summary of every table and task profiler, after the lines of the program's dump callbacks.
   */
  public static String of(
      LineShapes shapes,
      Statistics statistics,
      List<String> callbackLines,
      List<TaskReading> tasks) {
    SummaryText summary = new SummaryText(shapes);
    if (!callbackLines.isEmpty()) {
      summary.line(RULE);
      callbackLines.forEach(summary::line);
    }
    summary.line(RULE);
    summary.line(TITLE);
    statistics.tables().forEach(summary::table);
    for (String name : statistics.unloaded()) {
      summary.line("Table " + name + ": unloaded with its class loader; its figures are gone");
    }
    for (TaskReading profiler : tasks) {
      TaskTables.inReport(profiler).forEach(summary::line);
    }
    summary.line(RULE);
    return summary.text.toString();
  }

  /** The summary of one table. */
  public static String of(LineShapes shapes, TableReading table) {
    return of(shapes, new Statistics(0, List.of(table), List.of()), List.of(), List.of());
  }

  /** The lines for the calls that are open; empty if there are none. */
  public static String ofOpenCalls(LineShapes shapes, List<OpenCall> calls) {
    StringBuilder text = new StringBuilder(calls.isEmpty() ? "" : shapes.plain("Open calls:"));
    for (OpenCall call : calls) {
      text.append(
          shapes.plain(
              " "
                  + Columns.right(Columns.seconds(call.nanos()), 12)
                  + "s  "
                  + call.name()
                  + "  on thread "
                  + call.threadId()
                  + " ("
                  + call.thread()
                  + ")"));
    }
    return text.toString();
  }

  private void line(String line) {
    text.append(shapes.plain(line));
  }

  private void table(TableReading table) {
    line("Table " + table.spec().name() + ":");
    List<RowReading> covered = table.rows().stream().filter(SummaryText::hasFigures).toList();
    for (RowReading row : covered) {
      RowLines.of(row).forEach(this::line);
    }
    List<String> totals = new ArrayList<>();
    for (TotalSpec total : table.spec().totals()) {
      List<RowReading> rows = covered.stream().filter(row -> total.includes(row.spec())).toList();
      if (!rows.isEmpty()) {
        totals.add(totalLine(total, rows));
      }
    }
    if (!totals.isEmpty()) {
      line(" ");
      line(" ");
      totals.forEach(this::line);
    }
    categories("Counted for part of the time: ", table, Coverage.PARTIAL);
    categories("Not counted, masked off: ", table, Coverage.MASKED_OFF);
    categories("Not counted, compiled out: ", table, Coverage.COMPILED_OUT);
    unwoven(table);
    for (InstanceReading instance : table.instances()) {
      instance(table, instance);
    }
  }

  private void instance(TableReading table, InstanceReading instance) {
    String tags = instance.tags().isEmpty() ? "" : " " + instance.tags();
    line("Instance " + instance.name() + tags + " of " + table.spec().name() + ":");
    for (RowReading row : instance.rows()) {
      if (row.hasEverBeenOn()) {
        RowLines.ofInstance(row).forEach(this::line);
      }
    }
  }

  /**
   * Each row is estimated by itself, as they may be sampled at different rates. Gauges need not
   * have peaked together, so their total has no mark.
   */
  private static String totalLine(TotalSpec total, List<RowReading> rows) {
    Reading merged =
        rows.stream()
            .map(RowReading::period)
            .map(row -> new Reading(row.kind(), row.estimate(), row.lowest(), row.highest()))
            .reduce(Reading::plus)
            .orElseThrow();
    Reading shown = total.kind() == StatKind.GAUGE ? merged.withoutExtremes() : merged;
    boolean estimated = rows.stream().anyMatch(row -> row.period().isEstimate());
    return FigureLines.total(total, descriptionOf(total, rows), shown)
        + (estimated ? "  (estimated)" : "");
  }

  /** A row that was not woven has only what the program recorded through its methods. */
  private static boolean hasFigures(RowReading row) {
    return row.hasEverBeenOn() && (!row.spec().unwoven() || !RowLines.isBlank(row.period()));
  }

  private void unwoven(TableReading table) {
    List<String> names =
        table.rows().stream()
            .filter(row -> row.coverage() == Coverage.NOT_WOVEN)
            .map(row -> row.spec().name())
            .toList();
    if (!names.isEmpty()) {
      line(
          "Not counted, not woven: "
              + String.join(", ", names)
              + " (compile with javac and xstats-processor, or run xstats weave on the classes)");
    }
  }

  private static String descriptionOf(TotalSpec total, List<RowReading> rows) {
    String first = described(rows.get(0).spec());
    if (rows.stream().allMatch(row -> described(row.spec()).equals(first))) {
      return first;
    }
    return total.kind() == StatKind.TIME_VAL ? "time" : "val";
  }

  private static String described(RowSpec row) {
    return FigureLines.described(row.description(), row.options().unit());
  }

  private void categories(String label, TableReading table, Coverage coverage) {
    Set<Character> letters = new LinkedHashSet<>();
    for (RowReading row : table.rows()) {
      if (row.coverage() == coverage) {
        letters.add(row.spec().category());
      }
    }
    StringJoiner list = new StringJoiner(", ");
    for (char letter : letters) {
      String name = table.spec().categoryNames().get(letter);
      list.add(name == null ? String.valueOf(letter) : letter + " (" + name + ")");
    }
    if (!letters.isEmpty()) {
      line(label + list);
    }
  }
}
