package dev.xstats.format;

import dev.xstats.annotations.StatKind;
import dev.xstats.model.Coverage;
import dev.xstats.model.Reading;
import dev.xstats.model.RowReading;
import dev.xstats.model.Statistics;
import dev.xstats.model.TableReading;
import dev.xstats.model.TotalSpec;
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

  /** The summary of every table, after the lines of the program's dump callbacks. */
  public static String of(LineShapes shapes, Statistics statistics, List<String> callbackLines) {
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
    summary.line(RULE);
    return summary.text.toString();
  }

  /** The summary of one table. */
  public static String of(LineShapes shapes, TableReading table) {
    return of(shapes, new Statistics(0, List.of(table), List.of()), List.of());
  }

  private void line(String line) {
    text.append(shapes.plain(line));
  }

  private void table(TableReading table) {
    line("Table " + table.spec().name() + ":");
    List<RowReading> covered = table.rows().stream().filter(SummaryText::hasFigures).toList();
    for (RowReading row : covered) {
      line(FigureLines.row(row.spec(), row.period()));
    }
    List<String> totals = new ArrayList<>();
    for (TotalSpec total : table.spec().totals()) {
      List<RowReading> rows = covered.stream().filter(row -> total.includes(row.spec())).toList();
      if (!rows.isEmpty()) {
        Reading merged = rows.stream().map(RowReading::period).reduce(Reading::plus).orElseThrow();
        totals.add(FigureLines.total(total, descriptionOf(total, rows), merged));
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
  }

  /** A row that was not woven has only what the program recorded through its methods. */
  private static boolean hasFigures(RowReading row) {
    return row.hasEverBeenOn() && (!row.spec().unwoven() || row.period().count() > 0);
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
    String first = rows.get(0).spec().description();
    if (rows.stream().allMatch(row -> row.spec().description().equals(first))) {
      return first;
    }
    return total.kind() == StatKind.TIME_VAL ? "time" : "val";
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
